import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { useWords } from '../../language.ts';
import { saveFile, urlOf } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Select } from '../ui/fields.tsx';

export function Exports(): ReactElement {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  const { isInstructor } = useCourse();
  const [column, setColumn] = useState('ec4');
  const download = (format: string, url: string, name: string) => (
    <ActionButton label={`${format} CSV`} icon={Download} run={() => saveFile(url, `${slug}-${name}.csv`)} />
  );
  return (
    <>
      <div className="stack tight">
        <div>
          <h3>{t('everything')}</h3>
          <small>{t('everythingHelp')}</small>
        </div>
        <div>{download('Warpgrade', urlOf('/assignments/:slug/grades.csv', { slug }), 'grades')}</div>
      </div>
      {isInstructor && (
        <div className="stack tight">
          <div>
            <h3>{t('forLms')}</h3>
            <small>{t('forLmsHelp')}</small>
          </div>
          <Select
            label={t('column')}
            value={column}
            onChange={(event) => setColumn(event.target.value)}
            options={[
              ['ec4', 'EC4'],
              ['code', commonText('code')],
              ['profiling', commonText('profiling')],
            ]}
          />
          <div className="row">
            {download('Moodle', urlOf('/assignments/:slug/moodle.csv', { slug, column }), `${column}-moodle`)}
            {download('Canvas', urlOf('/assignments/:slug/canvas.csv', { slug, column }), `${column}-canvas`)}
          </div>
        </div>
      )}
    </>
  );
}

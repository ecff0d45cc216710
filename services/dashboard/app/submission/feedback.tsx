import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import type { Place } from '../../../../core/evidence/evidence.ts';
import type { Grade } from '../../../../core/grade/grade.ts';
import { labels } from '../../../../core/messages/grade/labels.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { kernelWords } from '../../../../core/messages/pages/kernels.ts';
import { studyWords } from '../../../../core/messages/pages/submission.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { Claims } from '../../grade/claims.tsx';
import { Findings } from '../../grade/findings.tsx';
import { Kernels } from '../../grade/kernels.tsx';
import { Levels } from '../../grade/levels.tsx';
import { DestinationsContext } from '../../grade/links.tsx';
import { Notice } from '../../grade/marks.tsx';
import { groupRemarks } from '../../grade/remarks.ts';
import { Scores, Tasks } from '../../grade/summary.tsx';
import { useWords } from '../../language.ts';
import { urlOf } from '../client/api.ts';
import { Tabs } from '../ui/tabs.tsx';
import type { Address } from './address.ts';
import { AllComments } from './comments.tsx';
import { ReportPane, shownReport } from './report-pane.tsx';
import { SourceBrowser } from './source.tsx';

const sections = ['levels', 'findings', 'source', 'measurements', 'report'] as const;

function StudySection({ address, view: { study, studyStatus }, grade }: Props): ReactElement {
  const kernelText = useWords(kernelWords);
  const why = useWords(studyWords);
  return (
    <>
      {studyStatus !== 'done' && grade.lane === 'gpu' && <Notice>{why(studyStatus)}</Notice>}
      {study && (
        <p className="faint">
          {kernelText(study.hasProfile ? 'profile' : 'noProfile')}{' '}
          {study.hasProfile && (
            <a download href={urlOf('/submissions/:id/profile.ncu-rep', address)}>
              profile.ncu-rep
            </a>
          )}
        </p>
      )}
      <Kernels grade={grade} study={study} />
    </>
  );
}

interface Props {
  address: Address;
  view: SubmissionView;
  grade: Grade;
}

/** A grade under tabs. The tab, the line and the page are in the address, so that each can be linked to. */
export function Feedback({ address, view, grade }: Props): ReactElement {
  const t = useWords({ ...gradeWords, measurements: labels.measurements });
  const [search, setSearch] = useSearchParams();
  // Tabs that a withheld rubric leaves empty are hidden, so that they do not read as "nothing was found".
  const isWithheld: Record<string, boolean> = {
    findings: view.withheld.length > 0 && grade.findings.length + grade.notes.length === 0,
    measurements: grade.tasks.length === 0,
    report: !view.assignment.hasReport || view.withheld.includes('profiling'),
  };
  const offered = sections.filter((each) => !isWithheld[each]);
  const tab = offered.find((each) => each === search.get('tab')) ?? 'levels';
  const at = (more: Record<string, string>) =>
    new URLSearchParams({ ...(address.report && { report: String(address.report) }), ...more });
  const go = (more: Record<string, string>) => setSearch(at(more), { preventScrollReset: true });
  const openPlace = ({ file, line }: Place) =>
    go({ tab: 'source', file: file ?? '', ...(line !== null && { line: String(line) }) });
  const openPage = (page: number) => go({ tab: 'report', page: String(page) });
  const counts: Record<string, number> = { findings: groupRemarks([...grade.findings, ...grade.notes]).length };
  return (
    <DestinationsContext value={{ openPlace, openPage }}>
      <Scores grade={grade} />
      {grade.tasks.length > 0 && <Tasks grade={grade} />}
      <AllComments address={address} report={shownReport(view)?.number} />
      <Tabs
        tabs={offered.map((each) => ({
          to: { search: `?${at({ tab: each })}` },
          label: t(each),
          current: each === tab,
          count: counts[each],
        }))}
      />
      <h2 className="unseen">{t(tab)}</h2>
      {tab === 'levels' && <Levels grade={grade} />}
      {tab === 'findings' && <Findings grade={grade} />}
      {tab === 'source' && (
        <SourceBrowser
          address={address}
          grade={grade}
          place={{ file: search.get('file'), line: Number(search.get('line')) || null }}
          onOpen={openPlace}
        />
      )}
      {tab === 'measurements' && <StudySection address={address} view={view} grade={grade} />}
      {tab === 'report' && (
        <div className="columns">
          <Claims grade={grade} folded />
          {shownReport(view) && (
            <div className="card flush pinned">
              <ReportPane address={address} view={view} page={Number(search.get('page')) || 1} onTurn={openPage} />
            </div>
          )}
        </div>
      )}
    </DestinationsContext>
  );
}

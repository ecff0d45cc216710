// A service may hand out a pack without the references of the instructor's own tasks.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import type { TaskId } from '../../../core/evidence/evidence.ts';
import type { Pack } from '../../../core/pack/pack.ts';
import { packFileName } from '../../../core/rubric/built-in-files.ts';
import { namesAsTable, tableOf } from '../../../core/rubric/raw-values.ts';
import { readIfThere } from '../../../workers/system/scratch.ts';
import { writeFiles } from '../../../workers/system/write-files.ts';

/** A reference that gives no result leaves its task undecided, while the build, the tests and the source are still checked. */
const standIn = 'void reference() { exit(1); }\n';

function referencePathsIn(packText: string): string[] {
  const document = parseDocument(packText);
  const tasks = document.errors.length > 0 ? {} : tableOf(namesAsTable(tableOf(document.toJS()).tasks));
  return Object.entries(tasks).flatMap(([id, task]) => {
    const { inputs, otherForms } = tableOf(task);
    const forms = inputs ? [task, ...(Array.isArray(otherForms) ? otherForms : [])] : [];
    return forms.map((form) => String(tableOf(form).reference ?? `tasks/${id}.cpp`));
  });
}

/** Writes a stand-in for each reference that the pack in this folder lacks. The pack has not been validated yet. */
export async function standInForWithheld(folder: string): Promise<void> {
  const paths = referencePathsIn(String((await readIfThere(folder, packFileName)) ?? ''));
  const absent = paths.filter((path) => /^tasks(\/\w[\w.-]*)+$/.test(path) && !existsSync(join(folder, path)));
  await writeFiles(folder, new Map(absent.map((path) => [path, Buffer.from(standIn)])));
}

export const withheldTasksOf = ({ tasks }: Pack): TaskId[] =>
  tasks
    .filter((task) => task.description && task.references.some(({ source }) => source === standIn))
    .map(({ id }) => id);

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { type Contents, patched, tarOf, zipOf } from '../../test/support/archives.ts';
import { temporaryFolder } from '../../test/support/temporary-folder.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { gatherHandIn, openClass } from './open-class.ts';

/** For each sender, their files, the repository that they named or the cause of having neither. */
async function read(given: Buffer | Contents) {
  const folder = await temporaryFolder(Buffer.isBuffer(given) ? { 'class.zip': given } : given);
  const opened = await openClass(
    Buffer.isBuffer(given) ? join(folder, 'class.zip') : folder,
    'class',
    await temporaryFolder(),
  );
  const work: Record<string, unknown> = {};
  for (const handIn of opened.handIns) {
    const into = await temporaryFolder();
    work[handIn.sender.name] = await gatherHandIn(opened, handIn, into).then(
      ({ repoUrl, report }) => (repoUrl ? { repoUrl, report } : listFiles(into)),
      ({ problem }) => problem.code,
    );
  }
  return { layout: opened.layout, strays: opened.strays, work, senders: opened.handIns.map(({ sender }) => sender) };
}

it("reads Moodle's download with folders, old and new, and without them", async () => {
  const { layout, work, strays } = await read(
    zipOf({
      ['Ana Ríos_11_assignsubmission_file/src/a.cu'.normalize('NFD')]: 'a',
      'Íñigo Peña_12_assignsubmission_file_/a.cu': 'a',
      'Participant_13_assignsubmission_file_mi_suma.cu': 'a',
      Participant_13_assignsubmission_file_Makefile: 'a',
      'Eva Gil_14_assignsubmission_onlinetext/textoenlinea.html': '<p>Mi repo: https://git.example.edu/eva/ec4.</p>',
      'Eva Gil_14_assignsubmission_file/informe.pdf': '%PDF-',
      'notas.txt': '',
    }),
  );
  expect({ layout, strays }).toEqual({ layout: 'moodle', strays: ['notas.txt'] });
  expect(work).toEqual({
    'Ana Ríos': ['src/a.cu'],
    'Íñigo Peña': ['a.cu'],
    Participant: ['Makefile', 'mi_suma.cu'],
    'Eva Gil': { repoUrl: 'https://git.example.edu/eva/ec4', report: 'informe.pdf' },
  });
});

it("reads Canvas's download, and gives back the names of files that were handed in twice", async () => {
  const { layout, work, senders } = await read({
    'ríosana_LATE_71_900_suma_2_v1-1.cu': '#include "comun.h"',
    'ríosana_LATE_71_901_comun-1.h': '',
    'ríosana_LATE_71_902_Makefile-2': '',
    'gileva_72_link.html': '<a href="https://git.example.edu/eva/ec4">Click</a>',
    'anon_aB3xZ_903_a.cu': 'a',
  });
  expect(layout).toBe('canvas');
  expect(work).toEqual({
    ríosana: ['Makefile', 'comun.h', 'suma_2_v1-1.cu'],
    gileva: { repoUrl: 'https://git.example.edu/eva/ec4', report: null },
    anon_aB3xZ: ['a.cu'],
  });
  expect(senders.at(-1)).toMatchObject({ id: '71', late: true, feedbackName: 'ríosana_LATE_71_900_suma_2_v1-1.cu' });
});

it("reads GitHub Classroom's folder, and plain folders and files", async () => {
  const classroom = { 'lab-1-submissions/lab-1-ana-r/a.cu': 'a', 'lab-1-submissions/lab-1-ana-g/a.cu': 'a' };
  expect(await read(zipOf(classroom))).toMatchObject({
    layout: 'classroom',
    work: { 'ana-r': ['a.cu'], 'ana-g': ['a.cu'] },
  });
  expect(await read({ 'ana.zip': '', 'ana.pdf': '', 'luis/a.cu': '', 'lista.csv': '' })).toMatchObject({
    layout: 'folders',
    work: { ana: ['ana.pdf', 'ana.zip'], luis: ['a.cu'] },
    strays: ['lista.csv'],
  });
});

it("fails only the student whose entry is damaged, and follows no link into another's folder", async () => {
  const zip = zipOf({ 'ana/a.cu': 'first', 'luis/a.cu': 'second' }, 0);
  expect((await read(patched(zip, 'first', 'worst'))).work).toEqual({ ana: 'archive-damaged', luis: ['a.cu'] });
  const tar = tarOf({
    'ana/a.h': '',
    'ana/a.cu': { type: 'SymbolicLink', linkpath: '../luis/a.cu' },
    'luis/a.cu': 'a',
  });
  expect((await read(tar)).work).toEqual({ ana: ['a.h'], luis: ['a.cu'] });
});

it.each([
  ['course/lab/', {}],
  ['lab/', { '.listing': '' }],
])("follows no link into another's folder when the class is under %s", async (top, more) => {
  const tar = tarOf({
    ...more,
    [`${top}ana/a.h`]: '',
    [`${top}ana/b.h`]: { type: 'SymbolicLink', linkpath: 'a.h' },
    [`${top}ana/a.cu`]: { type: 'SymbolicLink', linkpath: '../luis/a.cu' },
    [`${top}luis/a.cu`]: 'a',
  });
  expect((await read(tar)).work).toEqual({ ana: ['a.h', 'b.h'], luis: ['a.cu'] });
});

it('fails only the student whose folders are too deep', async () => {
  const zip = zipOf({ 'ana/a.cu': 'a', [`ana/${'x/'.repeat(40)}a.h`]: '', 'luis/a.cu': 'a' });
  expect((await read(zip)).work).toEqual({ ana: 'archive-damaged', luis: ['a.cu'] });
});

it("refuses one student's project", async () => {
  await expect(read({ Makefile: '', 'src/a.cu': '', 'b.cu': '' })).rejects.toMatchObject({
    problem: { code: 'not-a-class' },
  });
});

import { plainWords } from '../connections/common/plain-words.ts';
import type { Member } from '../courses/roster/members.ts';
import type { Layout, Sender } from './layouts/class-hand-in.ts';

type Student = Pick<Member, 'id' | 'login' | 'name' | 'lmsId' | 'gitUser' | 'team'>;

/** The matching student's id. `stranger` means that nobody matches, and `doubt` that a person has to decide. */
export type Match = number | 'stranger' | 'doubt';

const wordsOf = (text: string | null): string[] =>
  plainWords(text ?? '')
    .split(' ')
    .filter(Boolean);

/**
 * Whether two names are the same but for accents, spacing and which part comes first. Canvas runs the surnames and the
 * first name together. Swapping two surnames gives another person's name, so only rotations count.
 */
function isSameName(given: string, known: string | null): boolean {
  const words = wordsOf(known);
  const joined = wordsOf(given).join('');
  return words.some((_, i) => [...words.slice(i), ...words.slice(0, i)].join('') === joined);
}

const isSame = (given: string, known: string | null): boolean => given.toLowerCase() === known?.toLowerCase();

function matchOne(layout: Layout, { name, id }: Sender, students: Student[], hasTeams: boolean): Match {
  // Moodle's number belongs to the assignment and not to the user, so only Canvas's can be on the roster.
  const hasId = (student: Student) => layout === 'canvas' && id !== null && student.lmsId === id;
  const isNamed = (student: Student) =>
    isSameName(name, student.name) || isSame(name, student.login) || isSame(name, student.gitUser);
  const named = students.filter(isNamed);
  const [byId, rival] = students.filter(hasId);
  if (byId) return rival || (named.length > 0 && !named.includes(byId)) ? 'doubt' : byId.id;
  const team = hasTeams
    ? students.filter((student) => isSame(plainWords(name), plainWords(student.team ?? '') || null))
    : [];
  const [first, second] = [...named, ...team.slice(0, 1)];
  if (!first) return 'stranger';
  // A namesake who is not on the roster would otherwise be taken for the student who is.
  const hasOtherId = layout === 'canvas' && /^\d+$/.test(first.lmsId ?? '') && team.length === 0;
  return second || hasOtherId ? 'doubt' : first.id;
}

/** Matches each sender of one archive with a student. Two who match the same student get neither. */
export function matchSenders(layout: Layout, senders: Sender[], students: Student[], hasTeams: boolean): Match[] {
  const matches = senders.map((sender) => matchOne(layout, sender, students, hasTeams));
  return matches.map((match) =>
    typeof match === 'number' && matches.indexOf(match) !== matches.lastIndexOf(match) ? 'doubt' : match,
  );
}

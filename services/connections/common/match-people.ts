import { plainWords } from './plain-words.ts';
import type { Profile } from './remote.ts';

export interface Member {
  personId: number;
  login: string | null;
  email: string | null;
  lmsId: string | null;
}

/** The matching member's id. `stranger` means that no member matches, and `doubt` that a person has to decide. */
export type Match = number | 'stranger' | 'doubt';

const same = (first: string | null, second: string | null): boolean =>
  Boolean(first && second) && first?.trim().toLowerCase() === second?.trim().toLowerCase();

function matchOne({ id, email, username, idNumber }: Profile, members: Member[]): Match {
  const byName = (member: Member) =>
    same(member.email, email) || same(member.login, email) || same(member.login, username);
  const byNumber = (member: Member) => same(member.lmsId, id) || same(member.login, idNumber);
  const [member, rival] = members.filter((each) => byName(each) || byNumber(each));
  if (!member) return 'stranger';
  // A match by number alone is doubted if the emails differ: numbers can coincide, and Moodle lets people type their
  // own.
  const isContradicted = !byName(member) && member.email && email;
  return rival || isContradicted ? 'doubt' : member.personId;
}

/** Matches each profile with a member by email, login or id, never by name. A member who matches two gets neither. */
export function matchPeople(profiles: Profile[], members: Member[]): Match[] {
  const matches = profiles.map((profile) => matchOne(profile, members));
  return matches.map((match) =>
    typeof match === 'number' && matches.indexOf(match) !== matches.lastIndexOf(match) ? 'doubt' : match,
  );
}

/** A name's words in a fixed order, so that "Ríos, Ana" and "Ana Rios" are alike. */
const nameWords = (name: string | null): string =>
  plainWords(name ?? '')
    .split(' ')
    .sort()
    .join(' ');

const mailboxOf = (email: string | null): string | null => email?.split('@')[0] ?? null;

/** Whether a profile that matches nobody may still be this member. That is a reason to ask, and never a match. */
export const resembles = (profile: Profile, member: Member & { name: string | null }): boolean =>
  same(nameWords(profile.name), nameWords(member.name)) ||
  same(mailboxOf(profile.email), member.login) ||
  same(profile.username, mailboxOf(member.email ?? member.login)) ||
  same(profile.idNumber, member.lmsId);

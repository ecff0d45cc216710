import { findByLogin } from '../../../core/course/login.ts';
import { wordsOf } from '../../csv/headers.ts';
import { looseOf, uniquelyBy } from '../../csv/ids.ts';

/** A member of the course, or a student of another course that the importer teaches. */
export interface Account {
  login: string;
  name: string | null;
  email: string | null;
}

/** What a row of a roster says about who it is. */
export interface Identity {
  login: string;
  /** What the row's other id columns hold. */
  otherIds: string[];
  name?: string | null | undefined;
  email?: string | null | undefined;
}

/** The member that a row is about. With a doubt, it may be about them or about someone new. */
export interface RowMatch<Member> {
  member: Member;
  doubt?: 'near-login' | 'same-email' | 'same-name';
}

type Described = Pick<Identity, 'name' | 'email'>;

const emailOf = ({ email }: Described): string | undefined => email?.toLowerCase();

/** "Ríos, Ana" and "Ana Rios" are one name. */
const nameOf = ({ name }: Described): string | undefined =>
  wordsOf(name ?? '')
    .sort()
    .join(' ') || undefined;

const agree = (a: string | undefined, b: string | undefined): boolean => a !== undefined && a === b;
const clash = (a: string | undefined, b: string | undefined): boolean => a !== undefined && b !== undefined && a !== b;

/** Two logins of one kind are two people. One person may well have a login of each kind. */
function kindOf(login: string): string {
  if (login.includes('@')) return 'email';
  return /^\d+$/.test(login) ? 'number' : 'word';
}

/**
 * Finds the member that a row is about. Each system names a student in its own way, so a login that is new to the
 * course may still be that of someone who is in it.
 */
export function rowMatcher<Member extends Account>(roster: Member[]): (row: Identity) => RowMatch<Member> | undefined {
  const byLooseLogin = uniquelyBy(roster, ({ login }) => looseOf(login));
  const byName = uniquelyBy(roster, nameOf);
  const byEmail = uniquelyBy(roster, emailOf);
  const anyWithEmail = new Map(roster.map((member) => [emailOf(member), member]));

  return (row) => {
    const exact = findByLogin(roster, row.login);
    if (exact) return { member: exact };
    const email = emailOf(row);
    const mailbox = email?.split('@')[0];
    const hasName = (member: Member) => agree(nameOf(row), nameOf(member));

    const near = byLooseLogin(looseOf(row.login));
    if (near) return hasName(near) ? { member: near } : { member: near, doubt: 'near-login' };

    const [byOtherId] = [...row.otherIds, email].flatMap((id) => (id && findByLogin(roster, id)) || []);
    if (byOtherId) {
      const isContradicted = clash(email, emailOf(byOtherId)) && !hasName(byOtherId);
      return isContradicted ? { member: byOtherId, doubt: 'near-login' } : { member: byOtherId };
    }

    const withEmail = email && anyWithEmail.get(email);
    if (withEmail) {
      const isBorneOut = row.login.toLowerCase() === email || withEmail.login.toLowerCase() === mailbox;
      const isSure = byEmail(email) !== undefined && (isBorneOut || hasName(withEmail));
      return isSure ? { member: withEmail } : { member: withEmail, doubt: 'same-email' };
    }

    // A student who enrolled by handing in has a login and nothing else, and it is often the start of their email.
    const withMailbox = mailbox && findByLogin(roster, mailbox);
    if (withMailbox && withMailbox.email === null) {
      const isContradicted = clash(nameOf(row), nameOf(withMailbox));
      return isContradicted ? { member: withMailbox, doubt: 'near-login' } : { member: withMailbox };
    }

    const namesake = byName(nameOf(row));
    const mayBeNamesake = namesake && !clash(email, emailOf(namesake)) && kindOf(row.login) !== kindOf(namesake.login);
    return mayBeNamesake ? { member: namesake, doubt: 'same-name' } : undefined;
  };
}

/**
 * Finds the login that a new member already has from another course. Moodle's list often has no id but the email, so
 * one of the two logins has to be the email that the row and the account share.
 */
export function loginElsewhere(accounts: Account[]): (row: Identity) => string | undefined {
  const distinct = [...new Map(accounts.map((each) => [`${each.login} ${emailOf(each)}`, each])).values()];
  const byEmail = uniquelyBy(distinct, emailOf);
  return (row) => {
    const email = emailOf(row);
    if (!email || findByLogin(distinct, row.login)) return undefined;
    return (row.login.toLowerCase() === email ? byEmail(email) : findByLogin(distinct, email))?.login;
  };
}

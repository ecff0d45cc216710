/** A login without its case. It folds the same letters as the database's `login_key`. */
export const loginKey = (login: string): string => login.replace(/[A-ZÀ-ÖØ-Þ]/g, (letter) => letter.toLowerCase());

/** Finds the person with a login in any case. Of two old accounts that differ only by case, the exact spelling wins. */
export function findByLogin<Person extends { login: string }>(people: Person[], login: string): Person | undefined {
  const key = loginKey(login);
  const matches = people.filter((each) => each.login.length === login.length && loginKey(each.login) === key);
  return matches.find((each) => each.login === login) ?? matches[0];
}

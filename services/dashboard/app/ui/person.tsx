import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { PersonRef } from '../../../http/schemas.ts';

export const nameOf = ({ name, login }: Omit<PersonRef, 'id'>): string => name ?? login;
export const namesOf = (people: PersonRef[]): string => people.map(nameOf).join(', ');

/** A name over its login, for a table's cell. */
export function Person({ person, to }: { person: Omit<PersonRef, 'id'>; to?: string }): ReactElement {
  return (
    <>
      {to ? <Link to={to}>{nameOf(person)}</Link> : <b>{nameOf(person)}</b>}
      {person.name !== null && <small>{person.login}</small>}
    </>
  );
}

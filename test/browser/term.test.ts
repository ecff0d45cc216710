import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { photographAll } from './browser.ts';
import { closeTerm, openTerm, site } from './term/cast.ts';
import { handingIn } from './term/handing-in.ts';
import { nextTerm } from './term/next-term.ts';
import { people } from './term/people.ts';
import { reviewing } from './term/reviewing.ts';
import { secondThoughts } from './term/second-thoughts.ts';
import { settings } from './term/settings.ts';
import { marksAndExports, rosterFile } from './term/spreadsheets.ts';

// One course, in Spanish, in which each thing is first done wrongly and then put right.
// Each test goes on from where the one before left off, so the first failure is the one to read.

beforeAll(openTerm);
afterAll(closeTerm);
afterEach(
  ({ task }) => task.result?.state === 'fail' && photographAll(site.browser, `failed-${task.name.slice(0, 12)}`),
);

describe('the staff, the students and their teams', people);
describe('the roster as a workbook', rosterFile);
describe('the settings, with two instructors at work', settings);
describe('a team that hands in late', handingIn);
describe('the review', reviewing);
describe('requests and regrades', secondThoughts);
describe('the end of term', marksAndExports);
describe('the next term', nextTerm);

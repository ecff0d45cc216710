import type { Fact } from '../../evidence/evidence.ts';
import type { Lang, Localised } from '../../language.ts';
import { catalogue } from './catalogue.ts';
import { terms } from './terms.ts';
import type { Wording, Wordings } from './wording.ts';

const longestValue = 400;

/** Text from a student's files or programs, on one line and with nothing that could steer a terminal. */
export function printable(text: string): string {
  return text
    .replace(/[\t\n\r\p{Zl}\p{Zp}]+/gu, ' ')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .replace(/\p{Cs}/gu, '\uFFFD');
}

function show(value: string | number): string {
  // Nine digits tell any two floats apart.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(9)));
  return printable(value.length > longestValue ? `${value.slice(0, longestValue)}…` : value);
}

function fill(template: string, values: Fact['values'], lang: Lang): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    return value === undefined ? '?' : (terms[`${name}:${value}`]?.[lang] ?? show(value));
  });
}

/** The wording for a fact that the catalogue lacks. Stored evidence may come from a newer worker than the service that scores it. */
const unknown: Localised<Wording> = {
  es: { message: 'El calificador registró: {fact}.', hint: 'Consulta a tu docente qué significa.' },
  en: { message: 'The grader recorded: {fact}.', hint: 'Ask your instructor what it means.' },
};

const wordings: Wordings = catalogue;

export function renderFact({ code, variant, values }: Fact, lang: Lang): Wording {
  const key = variant ? `${code}/${variant}` : code;
  const wording = Object.hasOwn(wordings, key) ? wordings[key]?.[lang] : undefined;
  if (wording) return { message: fill(wording.message, values, lang), hint: fill(wording.hint, values, lang) };

  const fact = [key, ...Object.entries(values).map(([name, value]) => `${name}=${show(value)}`)].join(' ');
  return { message: fill(unknown[lang].message, { fact }, lang), hint: unknown[lang].hint };
}

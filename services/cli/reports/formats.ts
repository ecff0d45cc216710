import { randomUUID } from 'node:crypto';
import { uniq } from 'es-toolkit';
import type { Lang } from '../../../core/language.ts';
import { checkWords } from '../../../core/messages/service/student-check.ts';
import { version } from '../../runtime/version.ts';
import type { Annotation } from './annotations.ts';

/** In a SARIF message, braces mark a placeholder and `[text](target)` a link. */
const sarifText = (text: string): string => text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (');

/**
 * SARIF 2.1.0, with the properties that GitHub's code scanning requires. Its upload action works out
 * `primaryLocationLineHash` itself, and warns of any other value, so our fingerprint has a name of its own.
 */
export function sarifOf(annotations: Annotation[], lang: Lang): object {
  const ids = uniq(annotations.map(({ rule }) => rule));
  const about = { text: checkWords.aboutRule[lang] };
  const rules = ids.map((id) => ({ id, shortDescription: { text: id }, fullDescription: about, help: about }));
  const results = annotations.map(({ rule, level, text, path, line, columns, fingerprint }) => ({
    ruleId: rule,
    ruleIndex: ids.indexOf(rule),
    level,
    message: { text: sarifText(text) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') },
          region: { startLine: line, startColumn: 1, endLine: line, endColumn: columns + 1 },
        },
      },
    ],
    partialFingerprints: { 'warpgrade/v1': fingerprint },
  }));
  const tool = { driver: { name: 'Warpgrade', semanticVersion: version, rules } };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool, language: lang, columnKind: 'utf16CodeUnits', results }],
  };
}

/** GitLab's Code Quality report. */
export function codeQualityOf(annotations: Annotation[]): object[] {
  const severities = { error: 'major', warning: 'minor', note: 'info' };
  return annotations.map(({ rule, level, text, path, line, fingerprint }) => ({
    description: text,
    check_name: rule,
    fingerprint,
    severity: severities[level],
    location: { path, lines: { begin: line } },
  }));
}

/** Workflow commands, which GitHub shows on their lines even in a repository that has no code scanning. */
export function workflowCommandsOf(annotations: Annotation[]): string[] {
  const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  return annotations.map(({ rule, level, text, path, line }) => {
    const properties = `file=${property(path)},line=${line},title=${property(rule)}`;
    return `::${level === 'note' ? 'notice' : level} ${properties}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
  });
}

/** Keeps a workflow from taking a quoted line of source or of output for one of its commands. */
export function asPlainLog(text: string): string {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text}\n::${token}::`;
}

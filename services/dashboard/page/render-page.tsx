import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderToStaticMarkup } from 'react-dom/server';
import { packageRoot } from '../../../workers/system/package-root.ts';
import { LangContext } from '../language.ts';
import { GradePage, type GradePageProps } from './grade-page.tsx';

const styleSheets = ['base.css', 'grade.css', 'page.css'].map((name) =>
  join(packageRoot, 'services/dashboard/styles', name),
);

/** One HTML file that holds its own styles, and whose policy lets it load and run nothing else. */
export async function renderPage(props: GradePageProps): Promise<string> {
  const sheets = await Promise.all(styleSheets.map((path) => readFile(path, 'utf8')));
  // Carriage returns are removed, because a browser turns CRLF into LF before it checks the hash.
  const css = sheets.join('\n').replaceAll('\r', '');
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(css).digest('base64')}'`;
  const { lang } = props.grade;
  const page = renderToStaticMarkup(
    <html lang={lang}>
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <style>{css}</style>
      </head>
      <body>
        <LangContext value={lang}>
          <GradePage {...props} />
        </LangContext>
      </body>
    </html>,
  );
  return `<!doctype html>\n${page}\n`;
}

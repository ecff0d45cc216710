import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hasPdfHeader } from '../../core/evidence/pdf-file.ts';
import type { Localised } from '../../core/language.ts';
import { notAPdf } from '../../core/messages/service/service.ts';
import { reportLimits } from '../../core/report/limits.ts';
import type { Upload } from '../storage/saved-files.ts';
import { langOf, Refusal } from './errors.ts';
import type { Route } from './route.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    form?: Route['form'];
    mostFileMebibytes?: Route['mostFileMebibytes'];
  }
}

const limits = { fileSize: reportLimits.bytes, files: 2, fields: 20, fieldSize: 4096, parts: 22 };

function tooLarge(name: string, mebibytes: number): Localised {
  const [es, en] = /\.pdf$/i.test(name)
    ? ['Reduce sus imágenes', 'Shrink its images']
    : ['Quita binarios y datos', 'Remove binaries and data files'];
  return {
    es: `El archivo supera los ${mebibytes} MiB. ${es} y vuelve a enviarlo.`,
    en: `The file is over ${mebibytes} MiB. ${en} and send it again.`,
  };
}

const empty = { es: 'El archivo está vacío.', en: 'The file is empty.' };

async function readForm(request: FastifyRequest): Promise<Record<string, unknown>> {
  const entries: [string, unknown][] = [];
  const mebibytes = request.routeOptions.config.mostFileMebibytes ?? limits.fileSize / 2 ** 20;
  for await (const part of request.parts({ limits: { ...limits, fileSize: mebibytes * 2 ** 20 } })) {
    if (part.type === 'field') {
      // Browsers also send the fields that were left blank, and those count as absent.
      if (part.value !== '') entries.push([part.fieldname, part.value]);
      continue;
    }
    const bytes = await part.toBuffer();
    if (part.file.truncated)
      throw new Refusal(413, 'file-too-large', tooLarge(part.filename ?? '', mebibytes)[langOf(request)]);
    if (bytes.length > 0) entries.push([part.fieldname, new File([new Uint8Array(bytes)], part.filename ?? '')]);
    else if (part.filename) throw new Refusal(400, 'file-empty', empty[langOf(request)]);
  }
  return Object.fromEntries(entries);
}

/** Parses multipart bodies into an object of strings and `File`s, which the route's schema then validates. */
export async function readForms(app: FastifyInstance): Promise<void> {
  await app.register(multipart, { limits, throwFileSizeLimit: false });
  app.addHook('preValidation', async (request) => {
    if (!request.isMultipart() || request.is404) return;
    if (!request.routeOptions.config.form) throw new Refusal(415, 'invalid-request', 'This route takes no form.');
    request.body = await readForm(request).catch((error: unknown) => {
      if (error instanceof Refusal || !(error instanceof Error)) throw error;
      throw new Refusal(400, 'invalid-request', {
        es: 'no se pudo leer el formulario. Envíalo de nuevo.',
        en: `The form cannot be read: ${error.message}`,
      });
    });
  });
}

export const fileOf = async (file: File): Promise<Upload> => ({
  name: file.name || 'upload',
  bytes: Buffer.from(await file.arrayBuffer()),
});

/** Takes a form's file as a report, unless it is no PDF. */
export async function uploadOf(file: File, request: FastifyRequest): Promise<Upload> {
  const { bytes } = await fileOf(file);
  if (!hasPdfHeader(bytes)) throw new Refusal(400, 'not-a-pdf', notAPdf[langOf(request)]);
  return { name: file.name || 'report.pdf', bytes };
}

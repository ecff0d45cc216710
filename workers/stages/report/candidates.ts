import { basename } from 'node:path';
import { fold } from '../../../core/report/text.ts';
import { listFiles, outermostFirst } from '../../system/list-files.ts';

const likeAReport = /informe|report|memoria|perfil|profil|nsight|analisis|analysis|write.?up/;
const likeCourseMaterial =
  /enunciado|consigna|rubric|silabo|syllabus|statement|instruc|handout|slides|diapositiva|lecture|guia|guide|manual/;

export interface ReportCandidate {
  path: string;
  /** 2 for a report's name, 1 for a file in a report's folder, -1 for the course's own material, otherwise 0. */
  likelihood: number;
}

function likelihoodOf(path: string): number {
  const name = fold(basename(path));
  if (likeCourseMaterial.test(name)) return -1;
  if (likeAReport.test(name)) return 2;
  return likeAReport.test(fold(path)) ? 1 : 0;
}

/** The repository's PDFs, the likeliest first. Links are not followed. */
export async function candidatesIn(source: string): Promise<ReportCandidate[]> {
  const pdfs = (await listFiles(source)).filter((path) => /\.pdf$/i.test(path) && !basename(path).startsWith('._'));
  return outermostFirst(pdfs)
    .map((path) => ({ path, likelihood: likelihoodOf(path) }))
    .sort((a, b) => b.likelihood - a.likelihood);
}

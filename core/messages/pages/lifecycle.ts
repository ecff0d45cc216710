import type { Localised } from '../../language.ts';

/** The words for drafting, copying, archiving and deleting courses and assignments. */
export const lifecycleWords = {
  published: { es: 'Visible', en: 'Published' },
  draft: { es: 'Borrador', en: 'Draft' },
  archived: { es: 'En el archivo', en: 'Archived' },
  deleted: { es: 'En la papelera', en: 'In the bin' },
  publish: { es: 'Publicar la actividad', en: 'Publish assignment' },
  publishCourse: { es: 'Publicar el curso', en: 'Publish course' },
  unpublish: { es: 'Volver a borrador', en: 'Make it a draft' },
  archive: { es: 'Archivar', en: 'Archive' },
  unarchive: { es: 'Desarchivar', en: 'Unarchive' },
  delete: { es: 'Mover a la papelera', en: 'Move to the bin' },
  restore: { es: 'Restaurar', en: 'Restore' },
  startAsDraft: { es: 'Empezar como borrador', en: 'Start as a draft' },
  startAsDraftHelp: {
    es: 'Los estudiantes no ven nada hasta que lo publiques.',
    en: 'Students see nothing until you publish it.',
  },
  assignmentDraft: {
    es: 'Esta actividad es un borrador. Los estudiantes no la ven, y no recibe entregas.',
    en: 'This assignment is a draft. Students do not see it, and it takes no hand-ins.',
  },
  courseDraft: {
    es: 'Este curso es un borrador. Los estudiantes no lo ven, y no recibe entregas.',
    en: 'This course is a draft. Students do not see it, and it takes no hand-ins.',
  },
  assignmentArchived: {
    es: 'Esta actividad está archivada. Se puede consultar, pero no cambiar.',
    en: 'This assignment is archived. It can be read, but not changed.',
  },
  courseArchived: {
    es: 'Este curso está archivado. Se puede consultar, pero no cambiar.',
    en: 'This course is archived. It can be read, but not changed.',
  },
  manageAssignment: { es: 'Copiar, archivar o borrar la actividad', en: 'Copy, archive or delete the assignment' },
  manageCourse: { es: 'Copiar, archivar o borrar el curso', en: 'Copy, archive or delete the course' },
  manageHelp: { es: 'Ninguna de estas acciones pierde datos.', en: 'None of these loses any data.' },
  unpublishWarning: {
    es: 'Los estudiantes dejarán de ver sus entregas y notas, y no podrán entregar. No se envía nada al LMS. Todo vuelve al publicar de nuevo.',
    en: 'Students will no longer see their work and grades, and cannot hand in. Nothing is sent to the LMS. It all returns when you publish again.',
  },
  archiveWarning: {
    es: 'Nadie podrá entregar ni cambiar nada, pero las notas se pueden consultar y exportar. No se consulta el LMS, y las notas aún sin enviar esperan a que desarchives.',
    en: 'Nobody can hand in or change anything, but grades can be read and exported. The LMS is not polled, and grades not yet sent wait until you unarchive.',
  },
  deleteWarning: {
    es: 'Desaparece para todos. La papelera guarda las entregas, las notas, el historial y los vínculos sin límite de tiempo, y cualquier docente del curso puede restaurarlos.',
    en: 'It disappears for everyone. The bin keeps the submissions, grades, audit trail and links with no time limit, and any instructor of the course can restore them.',
  },
  bin: { es: 'Papelera', en: 'Bin' },
  binHelp: {
    es: 'Todo se guarda entero y sin límite de tiempo. Nada se elimina automáticamente.',
    en: 'Everything is kept whole, with no time limit. Nothing is purged automatically.',
  },
  submissions: { es: 'Entregas: {count}', en: 'Submissions: {count}' },
  copy: { es: 'Copiar a otro periodo', en: 'Copy to another term' },
  copyHelp: {
    es: 'Se copian las reglas, la rúbrica y las fechas, como borrador. No se copian personas, entregas, prórrogas, credenciales ni vínculos con el LMS.',
    en: 'The rules, rubric and dates are copied, as a draft. People, submissions, extensions, credentials and LMS links are not.',
  },
  copyTo: { es: 'Curso de destino', en: 'Into the course' },
  shiftDays: { es: 'Días que se desplazan las fechas', en: 'Days to move the dates by' },
  shiftDaysHelp: {
    es: 'Las horas no cambian. Con 182 (26 semanas) o 364 (52 semanas), tampoco cambia el día de la semana.',
    en: 'Times of day stay the same. With 182 (26 weeks) or 364 (52 weeks), so does the day of the week.',
  },
  reuseRubric: { es: 'Usar la de otra actividad', en: 'Reuse from another assignment' },
  rubricSource: { es: 'Actividad', en: 'Assignment' },
  rubricSourceHelp: {
    es: 'Se hace una copia, así que los cambios posteriores en una no afectan a la otra.',
    en: 'A copy is made, so later changes to one do not affect the other.',
  },
} satisfies Record<string, Localised>;

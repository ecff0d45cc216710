import type { Localised } from '../../language.ts';

/**
 * Translations, by `errorCode`, of the refusals that the API words only in English. `{detail}` is the API's sentence.
 */
export const refusalWords: Partial<Record<string, Localised>> = {
  offline: {
    es: 'El servidor no responde. Revisa tu conexión y vuelve a intentarlo.',
    en: 'The server does not answer. Check your connection and try again.',
  },
  'too-large-for-proxy': {
    es: 'El servidor no admite un archivo tan grande.',
    en: 'The server does not take a file this large.',
  },
  'internal-error': {
    es: 'El servicio falló. Si se repite, avisa a quien lo administra. {detail}',
    en: '{detail}',
  },
  'invalid-request': { es: 'Hay un dato que no es válido: {detail}', en: 'Something is not valid: {detail}' },
  'invalid-pack': { es: 'El paquete tiene errores:\n{detail}', en: 'The pack has mistakes:\n{detail}' },
  'invalid-rubric': { es: 'La rúbrica tiene errores:\n{detail}', en: 'The rubric has mistakes:\n{detail}' },
  unauthorised: { es: 'Tu sesión terminó. Vuelve a entrar.', en: 'Your session has ended. Sign in again.' },
  forbidden: { es: 'Tu cuenta no tiene permiso para hacer esto.', en: '{detail}' },
  'wrong-password': { es: 'El usuario o la contraseña no son correctos.', en: '{detail}' },
  'too-many-tokens': { es: 'Ya tienes el máximo de tokens. Revoca alguno primero.', en: '{detail}' },
  'mixed-scales': {
    es: 'Solo algunos estudiantes tienen la nota del resto de la evaluación, así que los totales están en dos escalas. Completa las que faltan, o exporta cada rúbrica por separado.',
    en: '{detail}',
  },
  'rescore-unfinished': {
    es: 'Algunas notas siguen con la rúbrica anterior. Espera a que se recalculen, o guarda la rúbrica de nuevo si falló.',
    en: '{detail}',
  },
  'slug-taken': {
    es: 'Ya hay una actividad con ese identificador en el curso o en su papelera. Elige otro.',
    en: 'An assignment with that identifier exists already, in the course or its bin. Choose another.',
  },
  'unknown-invitation': {
    es: 'Este enlace ya se usó o caducó. Pide uno nuevo a tu docente.',
    en: 'This link has been used or has expired. Ask your instructor for a new one.',
  },
  unknown: { es: 'Eso no existe, o ya se borró. Recarga la página.', en: '{detail}' },
  csrf: { es: 'El navegador envió una petición incompleta. Recarga la página.', en: '{detail}' },
  'secret-key': {
    es: 'El servidor no puede usar los secretos guardados. Quien lo administra debe revisar WARPGRADE_SECRET_KEY.',
    en: '{detail}',
  },
  withheld: { es: 'El perfil completo todavía no se muestra en esta actividad.', en: '{detail}' },
  'not-a-regrade': {
    es: 'Solo se puede cancelar una recalificación. Para deshacer una rúbrica, vuelve a poner la anterior.',
    en: '{detail}',
  },
  'already-final': { es: 'Esta nota no es provisional ni necesita revisión.', en: '{detail}' },
  unmarked: {
    es: 'A un criterio le falta su nivel. Califícalo a mano, o recalifica si cambió el paquete.',
    en: '{detail}',
  },
  'not-provisional': { es: 'Esta nota ya se obtuvo en una GPU.', en: '{detail}' },
  'bad-signature': { es: 'La firma del evento no es válida.', en: '{detail}' },
  'stale-timestamp': { es: 'La hora del evento está demasiado lejos de la del servidor.', en: '{detail}' },
  'webhook-off': { es: 'El webhook está apagado hasta que se defina WARPGRADE_WEBHOOK_SECRET.', en: '{detail}' },
  'unknown-student': { es: 'Esa persona no es estudiante de este curso.', en: '{detail}' },
  'grade-changed': {
    es: 'La nota cambió mientras la revisabas. Mírala de nuevo antes de aceptarla.',
    en: 'The grade changed while you were reviewing it. Look again before you accept it.',
  },
};

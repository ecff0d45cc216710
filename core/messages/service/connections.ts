import type { Localised } from '../../language.ts';

/** Why a request about a connection, a link or the inbox is refused, by `errorCode`. */
export const connectionRefusals = {
  'unknown-connection': { es: 'Esa conexión no existe, o alguien la quitó.', en: 'There is no such connection.' },
  'unknown-link': { es: 'Ese vínculo no existe, o alguien lo quitó.', en: 'There is no such link.' },
  'unknown-activity': { es: 'El curso del LMS no tiene esa tarea.', en: 'There is no such activity.' },
  'unknown-context': { es: 'Ese curso del LMS no consta en esta conexión.', en: 'There is no such context.' },
  'unknown-student': { es: 'Ese estudiante no está en la lista.', en: 'There is no such student.' },
  'unknown-inbox-item': {
    es: 'Eso ya no está en la bandeja. Alguien pudo aceptarlo o descartarlo.',
    en: 'There is no such inbox item. Someone may have taken or dismissed it.',
  },
  'already-linked': {
    es: 'Eso ya está vinculado. Una columna recibe una sola nota.',
    en: 'That is linked already. A column takes one grade.',
  },
  'already-paired': {
    es: 'Ya existe el emparejamiento de {name}. Marca la casilla para sustituirlo.',
    en: 'There is already a match for {name}. Tick the box to replace it.',
  },
  'intake-stopped': {
    es: 'Alguien hizo que este vínculo dejara de recibir entregas.',
    en: 'Someone has stopped this link from taking submissions.',
  },
  'token-needed': {
    es: 'Escribe el token de nuevo. El que está guardado solo se envía a la dirección anterior.',
    en: 'Enter the token again. The stored one is sent only to the earlier address.',
  },
  'registered-elsewhere': {
    es: 'El registro pertenece a la dirección anterior. Vacía el id de la plataforma, guarda y registra la herramienta de nuevo.',
    en: 'The registration belongs to the earlier address. Empty the platform id, save, and register the tool again.',
  },
  'links-elsewhere': {
    es: 'En ese curso del LMS no están estas tareas vinculadas: {name}. Revisa la dirección y el id, o quita antes sus vínculos.',
    en: 'That LMS course lacks these linked activities: {name}. Check the address and the id, or remove their links first.',
  },
  'sync-changed': {
    es: 'Alguna de estas notas cambió mientras las mirabas, y no se hizo nada. Revísalas de nuevo.',
    en: 'One of these grades changed while you were looking, and nothing was done. Look at them again.',
  },
} satisfies Record<string, Localised>;
export type ConnectionRefusalCode = keyof typeof connectionRefusals;

/** Why a PDF that was handed in to an LMS cannot be used. */
export const reportFaultWords = {
  'not-pdf': { es: 'no es un PDF', en: 'it is not a PDF' },
  'too-large': { es: 'es demasiado grande', en: 'it is too large' },
  'not-found': { es: 'el LMS ya no lo tiene', en: 'the LMS no longer has it' },
  'foreign-origin': { es: 'está en otro servidor', en: 'it is on another server' },
} satisfies Record<string, Localised>;

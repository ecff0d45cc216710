import type { Localised } from '../../language.ts';

/** Why a request has to be sent again after `{seconds}`. */
export const tryLaterMessages = {
  'rate-limited': {
    es: 'Demasiadas peticiones. Vuelve a intentarlo en {seconds} s.',
    en: 'Too many requests. Try again in {seconds} s.',
  },
  'too-many-guesses': {
    es: 'Demasiados intentos con esta contraseña. Vuelve a intentarlo en {seconds} s.',
    en: 'Too many tries at this password. Try again in {seconds} s.',
  },
  'too-many-waiting': {
    es: 'Esta entrega no se recibió: ya tienes demasiadas esperando su corrección. Envíala de nuevo en {seconds} s.',
    en: 'This submission was not taken: you already have too many waiting to be graded. Send it again in {seconds} s.',
  },
  'queue-full': {
    es: 'Esta entrega no se recibió: la cola de corrección está llena. Envíala de nuevo en {seconds} s; no gastó ningún intento.',
    en: 'This submission was not taken: the grading queue is full. Send it again in {seconds} s; it spent no attempt.',
  },
  'sign-in-busy': {
    es: 'Está entrando mucha gente a la vez. Vuelve a intentarlo en {seconds} s.',
    en: 'Many people are signing in at once. Try again in {seconds} s.',
  },
} satisfies Record<string, Localised>;
export type TryLaterCause = keyof typeof tryLaterMessages;

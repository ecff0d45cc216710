import type { Localised } from '../../language.ts';

/** What `warpgrade check` says. */
export const checkWords = {
  toFix: { es: 'Qué corregir', en: 'What to fix' },
  advice: { es: 'Consejos', en: 'Advice' },
  clean: { es: 'La comprobación no encontró nada que corregir.', en: 'The check found nothing to fix.' },
  faulty: { es: 'Hay algo que corregir.', en: 'There is something to fix.' },
  undecided: {
    es: 'La comprobación no encontró nada que corregir, pero no pudo decidir si todo es correcto.',
    en: 'The check found nothing to fix, but could not tell whether everything is right.',
  },
  notAGrade: {
    es: 'Esto no es una nota. La calificación usa otros datos, y puede incluir pruebas ocultas, velocidad, el informe y el juicio de tu docente.',
    en: "This is not a grade. Grading uses other data, and may include hidden tests, speed, the report and your instructor's judgement.",
  },
  missingTask: { es: 'Ningún kernel resuelve esta tarea.', en: 'No kernel solves this task.' },
  unrecognisedTask: {
    es: 'No se pudo saber si algún kernel resuelve esta tarea.',
    en: 'The check could not tell whether a kernel solves this task.',
  },
  withheld: {
    es: 'Estas tareas quedan sin decidir, hagas lo que hagas, porque el paquete viene sin su referencia:',
    en: 'These tasks stay undecided whatever you do, because the pack comes without their reference:',
  },
  aboutRule: {
    es: 'Un hallazgo de Warpgrade. Su mensaje dice qué se observó y qué hacer. No es una nota.',
    en: 'A finding of Warpgrade. Its message says what was seen and what to do. It is not a grade.',
  },
  unconfined: {
    es: 'Sin aislamiento: el código puede leer y cambiar todo lo que tú puedas. Úsalo solo con tu propio trabajo.',
    en: 'No sandbox: the code can read and change whatever you can. Use this only on your own work.',
  },
  orNoSandbox: {
    es: 'Para comprobar tu propio trabajo en una máquina desechable, instala proot y añade --no-sandbox.',
    en: 'To check your own work on a disposable machine, install proot and add --no-sandbox.',
  },
} satisfies Record<string, Localised>;

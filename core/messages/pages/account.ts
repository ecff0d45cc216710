import type { Localised } from '../../language.ts';

/** The words of signing in and of one's own account. */
export const accountWords = {
  signIn: { es: 'Entrar', en: 'Sign in' },
  signOut: { es: 'Salir', en: 'Sign out' },
  login: { es: 'Usuario', en: 'Login' },
  password: { es: 'Contraseña', en: 'Password' },
  forgot: {
    es: '¿No tienes contraseña, o la olvidaste? Pide a tu docente un enlace de acceso.',
    en: 'No password, or forgotten it? Ask your instructor for a sign-in link.',
  },
  welcome: { es: 'Te damos la bienvenida', en: 'Welcome' },
  invitedAs: {
    es: 'Tu usuario es {login}. Elige una contraseña para entrar.',
    en: 'Your login is {login}. Choose a password to sign in.',
  },
  newPassword: { es: 'Contraseña nueva', en: 'New password' },
  currentPassword: { es: 'Contraseña actual', en: 'Current password' },
  atLeast: { es: 'Al menos {count} caracteres.', en: 'At least {count} characters.' },
  account: { es: 'Mi cuenta', en: 'My account' },
  passwordHelp: {
    es: 'Al cambiarla se cierran tus otras sesiones y se revocan tus tokens de la API.',
    en: 'Changing it ends your other sessions and revokes your API tokens.',
  },
  resetPassword: {
    es: 'Restablecer una contraseña',
    en: 'Reset a password',
  },
  resetHelp: {
    es: 'La contraseña, las sesiones y los tokens de esa persona dejan de valer al instante.',
    en: 'The password, sessions and tokens of that person stop working at once.',
  },
  resetWhose: {
    es: 'Usuario de la persona',
    en: 'Login of the person',
  },
  reset: {
    es: 'Restablecer',
    en: 'Reset',
  },
  resetLink: {
    es: 'Enlace para que {login} elija otra contraseña',
    en: 'Link for {login} to choose a new password',
  },
  noPassword: {
    es: 'Todavía no tienes contraseña. Elige una para poder volver a entrar como {login}.',
    en: 'You have no password yet. Choose one so that you can sign in again as {login}.',
  },
  choosePassword: { es: 'Elegir contraseña', en: 'Choose a password' },
  tokens: { es: 'Tokens de la API', en: 'API tokens' },
  tokensHelp: { es: 'Un token puede hacer todo lo que tú puedes.', en: 'A token can do everything that you can.' },
  newToken: { es: 'Nuevo token', en: 'New token' },
  tokenLabel: { es: 'Para qué es', en: 'What it is for' },
  token: { es: 'Token', en: 'Token' },
  onlyOnce: { es: 'Cópialo ahora: no se vuelve a mostrar.', en: 'Copy it now: it is not shown again.' },
  noTokens: { es: 'No tienes tokens', en: 'You have no tokens' },
  apiDocs: { es: 'Documentación de la API', en: 'API documentation' },
  revoke: { es: 'Revocar', en: 'Revoke' },
  revokeWarning: {
    es: 'Lo que use «{label}» dejará de funcionar de inmediato.',
    en: 'Whatever uses “{label}” stops working at once.',
  },
} satisfies Record<string, Localised>;

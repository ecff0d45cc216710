/** Spanish translations of the custom messages in the API's schemas. Zod translates its own built-in messages. */
export const fieldFaultsInSpanish: Partial<Record<string, string>> = {
  'has an unknown placeholder': 'tiene un marcador desconocido',
  'must be a rubric, the text of a rubric file or null':
    'debe ser una rúbrica, el texto de un archivo de rúbrica o null',
  'must be a URL with {student}, {gitUser} or {team}': 'debe ser una URL con {student}, {gitUser} o {team}',
  'must be a whole minute, like 2027-03-01T23:59': 'debe ser un minuto exacto, como 2027-03-01T23:59',
  'must be an http:// or https:// URL': 'debe ser una URL http:// o https://',
  'must be an IANA time zone, such as America/Mexico_City': 'debe ser una zona horaria IANA, como America/Mexico_City',
  'must be an SSH user name': 'debe ser un nombre de usuario de SSH',
  'must be all of the code or all of the report': 'debe ser todo el código o todo el informe',
  'must be ASCII with no space or colon': 'debe ser ASCII, sin espacios ni dos puntos',
  'must be ASCII with no spaces': 'debe ser ASCII, sin espacios',
  'must be the text of a warpgrade.yml, an object or null': 'debe ser el texto de un warpgrade.yml, un objeto o null',
  'must be up to 60 lower-case letters, digits and dashes': 'admite hasta 60 letras minúsculas, dígitos y guiones',
  'must have no control characters': 'no puede tener caracteres de control',
};

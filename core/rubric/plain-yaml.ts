/** YAML without the old line ends, code fences and no-break spaces that come with pasting. Lines keep their numbers. */
export function plainYaml(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^```.*/gm, '')
    .replaceAll('\u00a0', ' ');
}

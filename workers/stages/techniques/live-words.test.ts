import { expect, it } from 'vitest';
import { liveWords } from './live-words.ts';

it('leaves out whatever never runs', async () => {
  const text = `#include <no1/sort.h>
#define CALL yes1("no2") // no3
void unused() { no4(); }
void used() { yes2(); }
int main() {
  /* no5 */ puts("no6");
#if 0
  no7();
#endif
  if (false) { no8(); }
  used();
}`;
  const words = await liveWords([{ file: 'main.cu', text }]);
  expect(words?.filter((word) => /^(yes|no)\d/.test(word.text))).toMatchObject([{ line: 2 }, { text: 'yes2' }]);
});

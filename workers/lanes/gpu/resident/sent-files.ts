/** The line that native/replayer/send-results.h puts before each file: its name and its length. */
const headerPattern = /^(\d+\.json|\d+\.\d+\.bin) (\d{1,8})$/;
const longestLine = 4096;

/**
 * Returns a function that takes a replayer's standard error piece by piece, and calls `onFile` for each whole file in
 * it. Other lines, such as the loader's warnings, are passed over.
 */
export function sentFileReader(onFile: (name: string, bytes: Buffer) => void): (chunk: Buffer) => void {
  let line = '';
  let file: { name: string; bytes: Buffer; received: number } | null = null;

  /** Each of these two takes what it needs from the start of a chunk, and returns the rest. */
  function takeHeader(chunk: Buffer): Buffer {
    const newline = chunk.indexOf('\n');
    const end = newline < 0 ? chunk.length : newline;
    line = (line + chunk.toString('latin1', 0, end)).slice(0, longestLine);
    if (newline >= 0) {
      const [, name, length] = headerPattern.exec(line) ?? [];
      if (name) file = { name, bytes: Buffer.alloc(Number(length)), received: 0 };
      line = '';
    }
    return chunk.subarray(end + 1);
  }
  function takeContents(chunk: Buffer, into: NonNullable<typeof file>): Buffer {
    const taken = chunk.copy(into.bytes, into.received);
    into.received += taken;
    return chunk.subarray(taken);
  }

  return (chunk) => {
    for (let rest = chunk; rest.length > 0; ) {
      rest = file ? takeContents(rest, file) : takeHeader(rest);
      if (!file || file.received < file.bytes.length) continue;
      onFile(file.name, file.bytes);
      file = null;
    }
  };
}

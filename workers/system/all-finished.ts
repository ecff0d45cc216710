/** Like `Promise.all`, but on a failure waits for the rest, which may still be using a scratch folder or the GPU. */
export async function allFinished<T extends readonly unknown[] | []>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

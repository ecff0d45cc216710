/** Whether a file claims to be a PDF. Readers accept the header anywhere in the first kilobyte. */
export const hasPdfHeader = (bytes: Buffer): boolean => bytes.subarray(0, 1024).includes('%PDF-');

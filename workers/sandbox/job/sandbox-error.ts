/** The sandbox itself failed. It is never the student's fault, so the grading is worth another try. */
export class SandboxError extends Error {
  override name = 'SandboxError';
}

/** This host cannot run a sandbox until someone does what the message says. */
export class NoSandboxError extends SandboxError {
  override name = 'NoSandboxError';
}

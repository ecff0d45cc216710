export interface SampleAttempt {
  /** A file in `recorded/`. */
  recording: 'model' | 'flawed' | 'shuffle' | 'double' | 'print-only' | 'broken' | 'near-misses';
  hoursAfterDue: number;
  /** Whether the model submission's report is attached. With other code, some of its figures are contradicted. */
  withReport?: boolean;
  /** The message of a regrade request. */
  request?: string;
}

/** Each sample student's attempts. Students with the same recording have the same code. */
export const sampleStudents: SampleAttempt[][] = [
  [{ recording: 'model', hoursAfterDue: -50, withReport: true }],
  [
    { recording: 'broken', hoursAfterDue: -72 },
    { recording: 'flawed', hoursAfterDue: -30 },
    { recording: 'model', hoursAfterDue: -2 },
  ],
  [{ recording: 'flawed', hoursAfterDue: -1, withReport: true }],
  [{ recording: 'shuffle', hoursAfterDue: -20 }],
  [{ recording: 'double', hoursAfterDue: -5 }],
  [
    {
      recording: 'print-only',
      hoursAfterDue: -3,
      request: 'Solicitud de muestra: los resultados se imprimen y coinciden con los de la CPU.',
    },
  ],
  [{ recording: 'near-misses', hoursAfterDue: -8 }],
  [{ recording: 'broken', hoursAfterDue: -1 }],
  [{ recording: 'model', hoursAfterDue: 30 }],
  [
    { recording: 'broken', hoursAfterDue: -4 },
    { recording: 'near-misses', hoursAfterDue: 6 },
  ],
  [{ recording: 'print-only', hoursAfterDue: -12 }],
  [],
];

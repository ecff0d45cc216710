/** What reading one report may cost. docs/report.md says what happens beyond each. */
export const reportLimits = {
  bytes: 25 * 2 ** 20,
  /** The time for all the tools together. */
  seconds: 180,
  /** Later pages are counted and not read. */
  pages: 20,
  /** The size of one embedded image. */
  imagePixels: 50_000_000,
  /** The total size of the pictures that go through OCR. */
  ocrPixels: 60_000_000,
  pictures: 40,
  wordsOnAPage: 3000,
  claims: 500,
  /** PDFs of one repository that are opened to find the report. */
  candidates: 4,
} as const;

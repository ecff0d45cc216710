export interface Row {
  line: number;
  cells: string[];
}

/** One sheet of a workbook. */
export interface Sheet {
  name: string;
  rows: Row[];
}

/** What an uploaded file holds: the text of a CSV file, or the sheets of a workbook. */
export type Contents = string | Sheet[];

export const limits = { mebibytes: 4, unpackedMebibytes: 32, rows: 10_000, columns: 500 };

import type { LucideIcon } from 'lucide-react';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { Scroller } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** Makes the column sortable. Rows with null come last either way. */
  sortBy?(row: Row): string | number | null;
  numeric?: boolean;
  /** Hides the title from everything but screen readers. */
  untitled?: boolean;
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  keyOf(row: Row): string | number;
  /** Shown when there are no rows at all. */
  empty?: ReactNode;
  /** Adds a search box over this text. */
  searchIn?(row: Row): string;
  /** Filters and actions, beside the search box. */
  tools?: ReactNode;
  pageSize?: number;
  /** On a phone, lays each row out as a block instead of scrolling sideways. */
  stacks?: boolean;
}

const unaccented = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function sortIndicator(sign: number): { Arrow: LucideIcon; ariaSort?: 'ascending' | 'descending' } {
  if (sign > 0) return { Arrow: ArrowUp, ariaSort: 'ascending' };
  if (sign < 0) return { Arrow: ArrowDown, ariaSort: 'descending' };
  return { Arrow: ChevronsUpDown };
}

function sorted<Row>(rows: Row[], sortBy: Column<Row>['sortBy'], sign: number, lang: string): Row[] {
  if (!sortBy) return rows;
  const { compare } = new Intl.Collator(lang, { numeric: true });
  return rows.toSorted((first, second) => {
    const a = sortBy(first);
    const b = sortBy(second);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b)));
  });
}

/** A table that searches, sorts and pages its rows in the browser. It belongs inside a flush card. */
export function Table<Row>({
  label,
  rows,
  columns,
  keyOf,
  empty,
  searchIn,
  tools,
  pageSize = 50,
  stacks,
}: TableProps<Row>): ReactNode {
  const commonText = useWords(commonWords);
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState({ column: -1, sign: 1 });
  const [wantedPage, setPage] = useState(0);
  const found = searchIn ? rows.filter((row) => unaccented(searchIn(row)).includes(unaccented(search.trim()))) : rows;
  const all = sorted(found, columns[order.column]?.sortBy, order.sign, useLang());
  if (rows.length === 0 && empty) return empty;

  const page = Math.max(0, Math.min(wantedPage, Math.ceil(all.length / pageSize) - 1));
  const from = page * pageSize;
  const to = Math.min((page + 1) * pageSize, all.length);
  const heading = ({ title, sortBy, numeric, untitled }: Column<Row>, column: number): ReactElement => {
    const sign = order.column === column ? order.sign : 0;
    const { Arrow, ariaSort } = sortIndicator(sign);
    const sort = () => {
      setOrder({ column, sign: -sign || 1 });
      setPage(0);
    };
    return (
      <th key={title} scope="col" className={numeric ? 'numeric' : undefined} aria-sort={ariaSort}>
        {sortBy ? (
          <button type="button" className="sort" onClick={sort}>
            {title} <Arrow aria-hidden />
          </button>
        ) : (
          <span className={untitled ? 'unseen' : undefined}>{title}</span>
        )}
      </th>
    );
  };
  return (
    <>
      {(searchIn || tools) && (
        <div className="row toolbar">
          {searchIn && (
            <input
              type="search"
              aria-label={`${commonText('search')}: ${label}`}
              placeholder={commonText('search')}
              value={search}
              onChange={(event) => setSearch(event.target.value)}
            />
          )}
          {tools}
        </div>
      )}
      <Scroller label={label}>
        <table className={stacks ? 'data stacks' : 'data'}>
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {all.slice(from, to).map((row) => (
              <tr key={keyOf(row)}>
                {columns.map(({ title, cell, numeric }) => (
                  <td key={title} className={numeric ? 'numeric' : undefined}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {all.length === 0 && <p className="loading">{commonText('noMatches')}</p>}
      {all.length > pageSize && (
        <div className="row toolbar">
          <small className="grow" role="status">
            {commonText('range', { from: from + 1, to, total: all.length })}
          </small>
          <button type="button" className="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
            {commonText('previous')}
          </button>
          <button type="button" className="button" disabled={to === all.length} onClick={() => setPage(page + 1)}>
            {commonText('next')}
          </button>
        </div>
      )}
    </>
  );
}

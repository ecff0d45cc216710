import { connect } from 'node:net';

export interface Answer {
  /** 0 if the connection broke. */
  status: number;
  head: string;
  bytes: number;
  /** As much of the body as came with the head. */
  start: string;
}

export interface Line {
  send(request: string, answered: (answer: Answer) => void): void;
  close(): void;
}

/** Every connection reads into this buffer, and is done with it before the next one reads. */
const scratch = Buffer.alloc(256 * 1024);

/**
 * One keep-alive connection, which counts a body's bytes and keeps none. Node's HTTP client costs as much as the server
 * that it would measure. A request never waits for an earlier answer: it is pipelined.
 */
export function openLine(port: number): Line {
  const waiting: ((answer: Answer) => void)[] = [];
  let partialHead = '';
  let remaining = 0;
  let current: Answer | null = null;

  function receive(length: number): boolean {
    for (let at = 0; at < length; ) {
      if (!current) {
        const text = partialHead + scratch.toString('latin1', at, Math.min(length, at + 1024));
        const end = text.indexOf('\r\n\r\n');
        at += (end < 0 ? text.length : end + 4) - partialHead.length;
        partialHead = end < 0 ? text : '';
        if (end < 0) continue;
        const head = text.slice(0, end);
        const status = Number(text.slice(9, 12));
        remaining = status === 304 ? 0 : Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
        current = { status, head, bytes: remaining, start: text.slice(end + 4, end + 4 + remaining) };
      }
      const taken = Math.min(remaining, length - at);
      [at, remaining] = [at + taken, remaining - taken];
      if (remaining > 0) break;
      waiting.shift()?.(current);
      current = null;
    }
    return true;
  }

  const socket = connect({ host: '127.0.0.1', port, noDelay: true, onread: { buffer: scratch, callback: receive } });
  const breakOff = () => {
    for (const answered of waiting.splice(0)) answered({ status: 0, head: '', bytes: 0, start: '' });
  };
  socket.on('error', breakOff).on('close', breakOff);
  return {
    send(request, answered) {
      waiting.push(answered);
      if (socket.destroyed) breakOff();
      else socket.write(request);
    },
    close: () => socket.destroy(),
  };
}

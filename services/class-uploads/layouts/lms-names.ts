import type { NameReader } from './class-hand-in.ts';

/**
 * Moodle writes `Name_12_assignsubmission_file`, as a folder or in front of each file's name, with the same words in
 * every language. Before 4.1 a folder's name ends in an underscore. The default group has no number.
 */
const moodleName = /^(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$/s;

export const readMoodleName: NameReader = ({ name: from, isFolder }) => {
  const [, name, id = null, plugin, rest = ''] = moodleName.exec(from.normalize('NFC')) ?? [];
  if (!name) return null;
  const feedbackName = id && `${name}_${id}_assignsubmission_file_`;
  return {
    sender: { key: `moodle:${id ?? name}`, name, id, feedbackName, late: false },
    piece: { from, to: isFolder ? '' : rest || from, isTyped: plugin === 'onlinetext' },
  };
};

/**
 * Canvas writes `surnamename_LATE_12_345_file.cu`, with the user's id and then the file's. A text or a link has no id of
 * its own, and anonymous grading puts `anon` and a code in place of the name and the user's id.
 */
const canvasName =
  /^(?:(?:(LATE)_)?anon_([A-Za-z0-9]{5})|([^\s.]+?)_(?:(LATE|late)_)?(\d+))_(?:(text|link)\.html|\d+_(.+))$/s;

export const readCanvasName: NameReader = ({ name: from, isFolder }) => {
  const [whole, lateAnonymous, code, name, late, id = null, typed, file] = canvasName.exec(from.normalize('NFC')) ?? [];
  if (!whole || isFolder) return null;
  return {
    sender: {
      key: `canvas:${id ?? code}`,
      name: name ?? `anon_${code}`,
      id,
      feedbackName: typed ? null : whole,
      late: Boolean(late ?? lateAnonymous),
    },
    piece: { from, to: file ?? `${typed}.html`, isTyped: Boolean(typed) },
  };
};

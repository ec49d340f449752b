import { rules, type Span } from "./maskRules";

/** More words than this are a sentence. */
const MOST_WORDS = 5;
/** Longer than any title or hint. */
const LOOK_BACK = 40;
const WORD = /\p{Alphabetic}{2,}/gu;

interface Word {
  start: number;
  end: number;
  lower: string;
  isCapitalized: boolean;
}

function wordAt(word: string, start: number): Word {
  return { start, end: start + word.length, lower: word.toLowerCase(), isCapitalized: !/^\p{Lowercase}/u.test(word) };
}

const isEveryday = ({ lower }: Word) => rules().everyday.has(lower);
const isNoName = ({ lower }: Word) =>
  rules().notNames.has(lower) || rules().notNameEndings.some((ending) => lower.endsWith(ending));
const partsCells = (gap: string) => gap === "\t" || gap === ",";

/** Whether a word belongs with the next one, as a color does with a food. */
function startsPhrase(word: Word, rest: string): boolean {
  return isEveryday(word) && rules().everyday.has(/^ (\p{Alphabetic}+)/u.exec(rest)?.[1]?.toLowerCase() ?? "");
}

/** Tells a name from a result, and finds a name again where a text repeats it. */
export class Names {
  /** The words of the names found so far, in lower case, and whether each is surely part of one. */
  private readonly known = new Map<string, boolean>();

  forget(): void {
    this.known.clear();
  }

  /** Whether a detail, with the text after it, is a name. If so, it is remembered. */
  admit(detail: string, rest: string, certainty: string): boolean {
    const { keep, ignored, value } = rules();
    if (keep.test(detail)) return false;
    const all = Array.from(detail.matchAll(WORD), (found) => wordAt(found[0], found.index));
    const words = all.filter(({ lower }) => !ignored.has(lower));
    const stop = words.findIndex(isNoName);
    const usable = stop < 0 ? words : words.slice(0, stop);
    // "Genus species" has one capital, and a name has all or none.
    const isEven = usable.every(({ isCapitalized }) => isCapitalized === usable[0]?.isCapitalized);
    const isLikely = stop < 0 && !(words.length > 1 && startsPhrase(words.at(-1) as Word, rest));
    const isGuess = certainty === "possible";
    const isName = isGuess
      ? isLikely && (isEven || detail.includes(",")) && !all.every(isEveryday) && !value.test(rest)
      : isLikely || certainty === "labeled";
    if (isName && (isEven || isGuess) && usable.length <= MOST_WORDS)
      for (const { lower, isCapitalized } of usable)
        this.known.set(lower, this.known.get(lower) || (!isGuess && isCapitalized));
    return isName;
  }

  repeats(text: string): Span[] {
    if (this.known.size === 0) return [];
    const runs: Word[][] = [];
    for (const { 0: letters, index } of text.matchAll(WORD)) {
      if (!this.known.has(letters.toLowerCase())) continue;
      const [word, run] = [wordAt(letters, index), runs.at(-1)];
      if (run && continues(text, run, word)) run.push(word);
      else runs.push([word]);
    }
    return runs.filter((run) => this.isName(text, run)).flatMap((run) => byCell(text, run));
  }

  private isName(text: string, run: Word[]): boolean {
    const { value, repeats } = rules();
    const [{ start, isCapitalized }, { end }] = [run[0] as Word, run.at(-1) as Word];
    const [before, rest] = [text.slice(Math.max(0, start - LOOK_BACK), start), text.slice(end)];
    const isAllEveryday = run.every(isEveryday);
    if (run.length > 1 && !isAllEveryday) return run.every(({ lower }) => this.known.get(lower)) || !value.test(rest);
    if (!isCapitalized) return false;
    if (repeats.title.test(before)) return true;
    const hasHint = repeats.hintBefore.test(before) || repeats.hintAfter.test(rest);
    return (run.length > 1 || !isAllEveryday) && hasHint && !value.test(rest);
  }
}

function byCell(text: string, run: Word[]): Span[] {
  const spans: Span[] = [];
  for (const { start, end } of run) {
    const last = spans.at(-1);
    if (last && !partsCells(text.slice(last[1], start))) last[1] = end;
    else spans.push([start, end]);
  }
  return spans;
}

function continues(text: string, run: Word[], word: Word): boolean {
  const last = run.at(-1) as Word;
  const gap = text.slice(last.end, word.start);
  const isJoined = partsCells(gap)
    ? !isEveryday(last) && !isEveryday(word)
    : rules().repeats.joint.test(gap) || isMiddleName(gap);
  return (
    isJoined &&
    run.length < MOST_WORDS &&
    last.isCapitalized === word.isCapitalized &&
    run.every(({ lower }) => lower !== word.lower) &&
    !(run.length > 1 && startsPhrase(word, text.slice(word.end)))
  );
}

function isMiddleName(gap: string): boolean {
  if (!/^ \p{Alphabetic}+ $/u.test(gap)) return false;
  const word = wordAt(gap.trim(), 0);
  return word.isCapitalized && !isEveryday(word) && !isNoName(word) && !rules().keep.test(gap);
}

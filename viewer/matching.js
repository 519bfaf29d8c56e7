"use strict";
// What the search and the filters take as a match.

const PLAIN = { "‘": "'", "’": "'", ς: "σ", ø: "o", ł: "l", đ: "d", œ: "oe", æ: "ae" };
// A letter or a digit of a script that puts spaces between its words.
const SPACED = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}]`;

// A text in lower case, without accents or invisible characters. Upper case comes first, as it spells out ß.
const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .toUpperCase()
    .toLowerCase()
    .replace(/[‘’ςøłđœæ]/g, (letter) => PLAIN[letter]);

const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const chineseWords = (run) => (Intl.Segmenter ? [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)].map((word) => word.segment) : [run]);

const wordsOf = (text) =>
  text
    .replace(/\p{sc=Han}+/gu, (run) => ` ${chineseWords(run).join(" ")} `)
    .split(/[\s、。]+/)
    .map((word) => word.replace(/^[,;]+|[,;:.?!]+$/g, ""))
    .filter(Boolean);

// A phrase matches whole words, with any punctuation between them. Its last word may be unfinished until its quote is closed.
const phrasePattern = (phrase, closed) => {
  const before = RegExp(`^${SPACED}`, "u").test(phrase) ? `(?<!${SPACED})` : "";
  const after = closed && RegExp(`${SPACED}$`, "u").test(phrase) ? `(?!${SPACED})` : "";
  return before + phrase.split(/\s+/).map(literal).join(String.raw`[^\p{L}\p{N}]+`) + after;
};

// The patterns that a folded text must all match: one for each word of the query, and one for each phrase in quotes.
const termsOf = (query) => {
  const parts = fold(query).split(/["“”„«»「」『』]/);
  const patterns = parts.flatMap((part, number) => (number % 2 ? phrasePattern(part.trim(), number + 1 < parts.length) : wordsOf(part).map(literal)));
  return patterns.filter(Boolean).map((pattern) => RegExp(pattern, "u"));
};

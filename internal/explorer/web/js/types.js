// The shapes of the API's answers, as docs/explorer.md describes them. Only the type checker reads this file.

/**
 * @typedef {{base: string, derived: string, rule: string, meaning?: string, kind: string, sibling?: boolean, inflection?: boolean,
 *   compound?: boolean, apart?: boolean, probability: number, cohesion: number}} Link
 * @typedef {{word: string, frequency: number, link?: Link, parts?: string[], children?: Member[]}} Member
 * @typedef {{entries: string[], trees: Member[], rejected: Link[], compounds?: string[]}} Family
 * @typedef {{word: string, formOf?: string, predicted?: boolean, rare?: boolean, analysis?: Link[], parts?: string[],
 *   families: Family[], omitted: number}} Kin
 *
 * @typedef {{form: string, frequency: number, features?: string, predicted?: boolean}} Form
 * @typedef {{lemma: string, frequency: number, features?: string, forms: Form[], bases: Link[]}} Lexeme
 * @typedef {{plain: string, surface: string, role: string, affix?: string}} Morpheme
 * @typedef {{morphemes: Morpheme[], bracketing: string, lexemes: Lexeme[]}} Word
 * @typedef {{key: string, weight: number, reason: string, spellings: string[]}} Match
 *
 * @typedef {{affix: string, spellings: string[], meanings: string[], types: number, tokens: number, hapaxes: number,
 *   productivity: number, measured: boolean, transparency: number}} Affix
 * @typedef {{affixes: Affix[], minCount: number}} Affixes
 * @typedef {{word: string, frequency: number, base: string, affix: string, transparency?: number}} Figures
 *
 * @typedef {{labels: string, corrections: string, model: string}} Files
 * @typedef {{name: string, entries: number, partsOfSpeech: string[], threshold: number, files: Files, direction: "ltr" | "rtl",
 *   wordLanguage: string, language: string, languages: {code: string, name: string}[]}} Lexicon
 * @typedef {object} Summary
 * @property {number} entries
 * @property {number} tokens
 * @property {number} rules
 * @property {number} links
 * @property {number} rejected
 * @property {number} coherentFamilies
 * @property {{name: string, links: number, example: Link}[]} topRules
 * @property {string[][]} someFamilies
 * @property {Link[]} someRejected
 * @property {string[]} [credits]
 *
 * @typedef {{word: string, match: string, frequency: number, family: number, relatives: number,
 *   link?: Link, standing?: "tree" | "other" | "cut", sibling?: string}} Result
 * @typedef {{word: string, score: number, relation?: "family" | "series" | "neither"}} Neighbour
 * @typedef {{word: string, metric: string, neighbours: Neighbour[], local?: boolean}} Neighbourhood
 *
 * @typedef {{word: string, known: boolean, frequency: number}} Side
 * @typedef {{word: string, weight: number}} Context
 * @typedef {{topic: string, text: string, weight: number}} Reason
 * @typedef {{rule: string, links: number, reliability: number, analogies: Link[]}} Support
 * @typedef {object} Pair
 * @property {Side} a
 * @property {Side} b
 * @property {string} [formA]
 * @property {string} [formB]
 * @property {Link[]} path
 * @property {Support[]} support
 * @property {boolean} sameFamily
 * @property {number} related
 * @property {number} transparency
 * @property {number} logOdds
 * @property {number} modelLogOdds
 * @property {Reason[] | null} reasons
 * @property {{dense: number, cosine: number, sharedContexts: number, forward: number, backward: number}} [meaning]
 * @property {Context[]} [contextsA]
 * @property {Context[]} [contextsB]
 * @property {Context[]} [shared]
 * @property {string[]} [compound]
 * @property {string} note
 * @property {string[]} labels
 * @property {string} label
 *
 * @typedef {object} Rule
 * @property {string} [meaning]
 * @property {string} name
 * @property {string} definition
 * @property {boolean} opposite
 * @property {boolean} inflection
 * @property {number} links
 * @property {number} reliability
 * @property {Link[]} examples
 * @property {number[]} histogram
 *
 * @typedef {{a: string, b: string, class: string}} Label
 * @typedef {{total: number, classes: Record<string, number>, labels: Label[], command: string}} Labels
 * @typedef {"join" | "apart" | "base" | "root" | "form"} Directive
 * @typedef {{line: string, kind: Directive, words: string[], built: boolean}} Correction
 * @typedef {{corrections: Correction[], command: string, unmet?: {line: string, reason: string}[]}} Corrections
 * @typedef {{labels: number, related: number, f1: number, auc: number, defaultF1: number, defaultAUC: number, allRelatedF1: number, warning?: string}} Run
 * @typedef {{runs: Run[], fewest: number}} Training
 *
 * @typedef {object} Answers By the path below /api/.
 * @property {Lexicon} lexicon
 * @property {Summary} summary
 * @property {{results: Result[], more: boolean, pattern?: boolean}} search
 * @property {Kin} family
 * @property {Word} word
 * @property {{terms: Match[]}} expand
 * @property {Affixes} affixes
 * @property {Affix & {clearest: Figures[], dimmest: Figures[]}} affix
 * @property {{metrics: Neighbourhood[], formOf?: string, unknown?: boolean, near?: string[]}} neighbours
 * @property {Pair} pair
 * @property {{metrics: Neighbourhood[]}} compare
 * @property {{rules: Rule[]}} rules
 * @property {Rule & {best: Link[], worst: Link[]}} rule
 * @property {{pairs: Link[], total: number, left: number}} review
 * @property {Labels} labels
 * @property {Corrections} corrections
 * @property {Training} training
 *
 * @typedef {object} Changes The answers to POST and DELETE.
 * @property {Label} labels
 * @property {Corrections} corrections
 * @property {Training} training
 * @property {{path: string, command: string}} model
 *
 * @typedef {{error: string, word?: string, near?: string[], conflicts?: string[], remains?: string[], label?: string,
 *   owned?: {form: string, lemmas: string[]}[]}} Failure
 */

export {};

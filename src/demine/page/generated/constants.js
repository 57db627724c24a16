// Written by tools/page_types.py. Do not edit it.

/** @type {Record<string, string>} */
export const GRADE_NAMES = {"start": "First click", "safe": "Proven safe", "best-guess": "Best guess", "worse-guess": "Worse guess", "needless-guess": "Needless guess", "mine": "Provable mine", "unjudged": "Not judged"};

/** @type {Record<string, string>} */
export const USE_NAMES = {"one-number": "One number", "two-numbers": "Two numbers", "several-numbers": "Several numbers", "mine-total": "Mine total", "guessing": "Guessing", "flagging": "Flagging", "wasted": "Wasted clicks", "other": "Other"};

/** @type {string[]} */
export const MISTAKES = ["worse-guess", "needless-guess", "mine"];

export const FILE_IS_GONE = "that file is no longer at hand; drop it again";

// Written by tools/page_types.py. Do not edit it.

export const MAX_NUMBER = 99;
export const WRONG_FLAG = 249;
export const SHOWN_MINE = 250;
export const BLANK = 251;
export const COVERED = 253;
export const FLAG = 254;
export const QUESTION = 255;
export const DOUBTFUL = 246;
export const OUT_OF_SIGHT = 247;
export const LARGEST_PICTURE = 48000000;
export const LONGEST_SIDE = 150;
export const FATAL_MINE = 252;
/** @type {import("./types.js").Theme[]} */
export const THEMES = [{"name":"meadow","relief":"turf","cover":["#74b84c","#7abd50","#6fb349","#7fc055"],"light":"#9ad36e","shadow":"#4f9137","tufts":"#5a9f3b","ground":{"playing":{"land":"#f3ecd9","plate":"#ddd2b4"},"won":{"land":"#c9e6fa","plate":"#8fc3ea"},"lost":{"land":"#fbcfc4","plate":"#ec9c8c"}},"digits":["#1a5fc4","#23772f","#c22a22","#5b34a8","#8f4310","#0a747c","#2b2b30","#66666e","#b0247c","#626a08","#173a78","#7a1538"],"hazard":"mine","ink":"#2c2a33","flag":{"cloth":"#e8392c","fold":"#bf261d","pole":"#fffaf0"},"fatal":"#d92c20","mistake":"#ffffff","warning":"#ffc24d","pointer":"#1f3d17","glow":"#ffd83de0","caption":"#5f6b57"},{"name":"classic","relief":"bevel","cover":["#bababa"],"light":"#ffffff","shadow":"#787878","tufts":null,"ground":{"playing":{"land":"#d8d8d8","plate":"#909090"},"won":{"land":"#d8d8d8","plate":"#909090"},"lost":{"land":"#d8d8d8","plate":"#909090"}},"digits":["#0000f0","#007400","#e00000","#000080","#800000","#007478","#000000","#66666e","#b0247c","#626a08","#173a78","#7a1538"],"hazard":"mine","ink":"#000000","flag":{"cloth":"#f00000","fold":"#c00000","pole":"#000000"},"fatal":"#f01010","mistake":"#ffffff","warning":"#ffc24d","pointer":"#000080","glow":"#ffd83de0","caption":"#444444"},{"name":"dark","relief":"turf","cover":["#4d5c78","#505f7b","#4b5975"],"light":"#657695","shadow":"#36425a","tufts":null,"ground":{"playing":{"land":"#232a38","plate":"#151a23"},"won":{"land":"#17375a","plate":"#10253e"},"lost":{"land":"#4a2129","plate":"#30161c"}},"digits":["#7db8ff","#7fdc8f","#ff8f85","#c5a5ff","#ffc069","#62dde0","#f2f4f8","#a6afc0","#ff9ad5","#d5df6b","#b4ccff","#ffb8a0"],"hazard":"mine","ink":"#b9c2d4","flag":{"cloth":"#ffb338","fold":"#e08a16","pole":"#eef1f7"},"fatal":"#e03c36","mistake":"#d5d9e2","warning":"#75500c","pointer":"#ffe2a6","glow":"#ffb33870","caption":"#9aa5b8"},{"name":"flowers","relief":"turf","cover":["#79c4a6","#7fc9ab","#74c0a1","#84ccaf"],"light":"#a9e3cb","shadow":"#529e82","tufts":"#58a98a","ground":{"playing":{"land":"#fff8ee","plate":"#ecdccd"},"won":{"land":"#fff4c9","plate":"#f0d888"},"lost":{"land":"#ece2f3","plate":"#cdbadc"}},"digits":["#1a5fc4","#23772f","#c22a22","#5b34a8","#8f4310","#0a747c","#2b2b30","#66666e","#b0247c","#626a08","#173a78","#7a1538"],"hazard":"flower","ink":"#2c2a33","flag":{"cloth":"#c9246b","fold":"#9e1853","pole":"#ffffff"},"fatal":"#8a2f6b","mistake":"#ffffff","warning":"#ffc24d","pointer":"#5c2550","glow":"#ffd83de0","caption":"#7c6075"}];
/** @type {Record<string, string>} */
export const INKS = {"clue":"#f5a300","safe":"#0f66d0","mine":"#d3261c","text":"#1e2129","burst":"#ffd34e","exploded":"#1c1a20","cross":"#c22a22"};
export const GREY_FLAG = {"cloth":"#85858c","fold":"#6b6b72","pole":"#55555c"};
export const DEEP_GROUP_INKS = ["#8a3ffc","#e0218a","#00868f","#a85400"];
/** @type {import("./types.js").Theme} */
export const NETLOGO_THEME = {"name":"netlogo","relief":"turf","cover":["#59b03c","#5fb541","#55ab39"],"light":"#82cb62","shadow":"#3d8a28","tufts":"#3f9226","ground":{"playing":{"land":"#d4d4d4","plate":"#ababab"},"won":{"land":"#aecdf7","plate":"#5f93dc"},"lost":{"land":"#f8b4ac","plate":"#dd6458"}},"digits":["#1a5fc4","#23772f","#c22a22","#5b34a8","#8f4310","#0a747c","#2b2b30","#66666e","#b0247c","#626a08","#173a78","#7a1538"],"hazard":"mine","ink":"#2c2a33","flag":{"cloth":"#e8392c","fold":"#bf261d","pole":"#fffaf0"},"fatal":"#b81a12","mistake":"#ffffff","warning":"#ffc24d","pointer":"#1f3d17","glow":"#ffd83de0","caption":"#5f6b57"};
/** @type {Record<string, string>} */
export const STROKES = {"0":"M3 0C.9 0 0 2 0 5S.9 10 3 10 6 8 6 5 5.1 0 3 0Z","1":"M1 2.1 3.9 0V10","2":"M.3 2.1C.6.8 1.6 0 3 0 4.7 0 5.8 1.1 5.8 2.6 5.8 5 2.8 6.8.3 10H6","3":"M.4 1.4C.9.5 1.8 0 3 0 4.6 0 5.6.9 5.6 2.3 5.6 3.8 4.4 4.7 2.8 4.7 4.7 4.7 6 5.7 6 7.3 6 9 4.7 10 3 10 1.6 10 .6 9.4.1 8.5","4":"M4.8 10V0H4.5L-.4 7.3H6.5","5":"M5.4 0H1.1L.6 4.5C1.2 4 2.1 3.7 3 3.7 4.8 3.7 6 5 6 6.8S4.7 10 2.9 10C1.7 10 .7 9.5.2 8.7","6":"M5.2.6C4.7.2 4.1 0 3.4 0 1.2 0 0 2.1 0 5.6 0 8.5 1.1 10 3.1 10 4.8 10 6 8.7 6 7S4.9 4.1 3.2 4.1C1.7 4.1.4 5 .1 6.6","7":"M.1 0H5.9L2.1 10","8":"M3 4.6C1.5 4.6.4 3.7.4 2.3S1.5 0 3 0 5.6.9 5.6 2.3 4.5 4.6 3 4.6C1.2 4.6 0 5.7 0 7.3S1.2 10 3 10 6 8.9 6 7.3 4.8 4.6 3 4.6Z","9":"M.8 9.4C1.3 9.8 1.9 10 2.6 10 4.8 10 6 7.9 6 4.4 6 1.5 4.9 0 2.9 0 1.2 0 0 1.3 0 3S1.1 5.9 2.8 5.9C4.3 5.9 5.6 5 5.9 3.4","?":"M.4 2C.7.7 1.7 0 3 0 4.6 0 5.7 1 5.7 2.4 5.7 4.6 3 4.4 3 6.6M3 9.9V10"};
export const ADVANCE = 9;
export const DIGIT_SIZES = [0.098,0.086];
export const TUFTS = ["M-.17 .19-.23 .09M-.12 .19-.12 .04M-.07 .19-.01 .1","M.1-.04 .05-.13M.15-.04 .16-.19M.2-.04 .25-.12","M-.15-.08-.19-.18M-.1-.08-.07-.2M.13 .2 .1 .11M.18 .2 .22 .09"];
/** @type {Record<string, string>} */
export const SYMBOL_PATHS = {"cloth":"M-.28-.66C.02-.62 .3-.42 .64-.27C.3-.12 .04 .08-.28 .14Z","fold":"M-.28-.16C.05-.16 .35-.22 .64-.27C.3-.12 .04 .08-.28 .14Z","pole":"M-.3-.64V.52","cross":"M.2 .22 .62 .64M.62 .22 .2 .64","blank":"M-.26 0H.26","start":"M-.22-.36 .4 0-.22 .36Z"};
/** @type {Record<string, string>} */
export const NEIGHBORHOOD_NAMES = {"":"All that touch","edges":"Edges only","knight":"Knight's move"};
/** @type {Record<string, string>} */
export const FIRST_CLICK_NAMES = {"safe":"Always safe","opening":"Always opens an area","relocate":"Moves a mine away (as in XP)","any":"Can be a mine"};
/** @type {Record<string, string>} */
export const MODE_NAMES = {"plain":"Plain","no-guess":"No guess","merciful":"Merciful","strict":"Strict","no-guess-easy":"No guess, easy","no-guess-medium":"No guess, medium","no-guess-hard":"No guess, hard","no-guess-evil":"No guess, evil","daily":"Daily","shared":"Shared"};
/** @type {Record<string, string>} */
export const UNRANKED_NAMES = {"undo":"undo used","computer":"computer's help","known_board":"known board","hint":"hint used","overlay":"odds shown","code":"shared early","analysis":"analysed","race":"race","imported":"imported","partial":"part of a board","undated":"no date"};
/** @type {Record<string, string>} */
export const MODE_NOTES = {"plain":"Random mines. You may have to guess.","no-guess":"Logic alone can clear the board.","merciful":"A forced guess never kills.","strict":"Merciful, but needless guesses kill."};
/** @type {Record<string, string>} */
export const DIFFICULTY_NOTES = {"":"Whatever logic the board happens to need.","easy":"One number at a time is always enough.","medium":"Somewhere you must compare two numbers.","hard":"Somewhere you must combine several numbers.","evil":"Somewhere you must count the mines that are left."};
/** @type {Record<string, string>} */
export const GRADE_NAMES = {"start":"First click","safe":"Proven safe","best-guess":"Best guess","worse-guess":"Worse guess","needless-guess":"Needless guess","mine":"Provable mine","unjudged":"Not judged"};
/** @type {Record<string, string>} */
export const USE_NAMES = {"one-number":"One number","two-numbers":"Two numbers","several-numbers":"Several numbers","mine-total":"Mine total","guessing":"Guessing","flagging":"Flagging","wasted":"Wasted clicks","other":"Other"};
/** @type {Record<string, string>} */
export const TECHNIQUE_NAMES = {"given":"Given","one-number":"One number","two-numbers":"Two numbers","several-numbers":"Several numbers","mine-total":"Mine total"};
export const MISTAKES = ["worse-guess","needless-guess","mine"];
/** @type {Record<string, string>} */
export const CAUSE_NAMES = {"no-effect":"Did nothing","needless-flag":"Needless flag","needless-open":"Needless left click","unpaid-chord":"Chord that did not pay","missed-chord":"Missed chord","other-chords":"Better chords nearby","undone":"Undone","fatal":"Fatal click"};
export const KNOWS_THE_MINES = "The minimum knows where every mine is. A player has to find them, so some of the difference cannot be helped.";
export const PLAIN = "plain";
export const NO_GUESS = "no-guess";
export const DIFFICULTIES = ["easy","medium","hard","evil"];
export const PACES = ["gentle","steady","quick","fierce"];
export const MOST_ROUNDS = 10;
export const FIRST_BOARD = "beginner";
export const USUAL_FIRST_CLICK = "safe";
export const REPLAY_EXTENSIONS = [".rmv",".avf",".rawvf",".json",".evf",".evfs",".evs",".mvf",".zip"];
export const BACKUP_SIGNATURE = "demine backup ";
export const CANCELLED = "Cancelled.";
export const FILE_IS_GONE = "file-is-gone";
export const LONGEST_MESSAGE = 262144;
export const PATH_PIXELS_A_CELL = 16;
export const LONGEST_NAME = 40;
export const AVERAGED_GAMES = 20;
export const UNSEEN = 0.0005;
export const PUZZLES = {"RATED":"rated","STREAK":"streak","LINK":"link","SETTLED_AFTER":10,"PATTERNS":["one-number","1-1","1-2","1-2-1","1-2-2-1","two-numbers","several-numbers","mine-total"]};

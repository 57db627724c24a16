// Written by tools/page_types.py. Do not edit it.

export type Methods = {
  "analysis.empty": { takes: { board: string }; gives: ShownPosition };
  "analysis.read": { takes: { text: string }; gives: ShownPosition };
  "analysis.study": { takes: { part: "odds" | "play" | "reasons"; position: { board: string; cells: number[]; is_total_assumed?: boolean }; prior?: { relocated_from?: number | null; no_guess?: boolean; ranged?: boolean; other_mode?: boolean } }; gives: Findings };
  "analysis.think": { takes: { position: { board: string; cells: number[]; is_total_assumed?: boolean }; level: number; played: number[]; prior?: { relocated_from?: number | null; no_guess?: boolean; ranged?: boolean; other_mode?: boolean } }; gives: BestPlay };
  "analysis.write": { takes: { position: { board: string; cells: number[]; is_total_assumed?: boolean } }; gives: string };
  "backup.file": { takes: { task: string }; gives: ArrayBuffer };
  "backup.make": { takes: Record<string, never>; gives: string };
  "backup.restore": { takes: Record<string, never>; gives: string };
  "backup.step": { takes: { task: string }; gives: BackupStep };
  "backup.stop": { takes: { task: string }; gives: null };
  "boards.code": { takes: { name: string }; gives: string };
  "boards.geometry": { takes: { grid: string }; gives: ArrayBuffer };
  "boards.name": { takes: { board: string }; gives: string };
  "boards.offer": { takes: Record<string, never>; gives: Offer };
  "boards.outline": { takes: { drawing: string; shape?: string }; gives: Outline };
  "daily.calendar": { takes: { day?: string | null; board?: string }; gives: Calendar };
  "drills.find": { takes: { category?: { board: string; rules: string; first_click: string; mode?: string; bbbv_range?: string } | null; whose?: string | null }; gives: number };
  "drills.note": { takes: { id: string; clean: boolean }; gives: Queue };
  "drills.play": { takes: { id: string; moves?: Call[] }; gives: PlayedDrill };
  "drills.queue": { takes: Record<string, never>; gives: Queue };
  "guests.come_back": { takes: { key: string; leave?: boolean }; gives: Switch };
  "guests.private_key": { takes: Record<string, never>; gives: string | null };
  "guests.replace_key": { takes: Record<string, never>; gives: null };
  "history.add": { takes: { file: string; pick?: number | null }; gives: Added };
  "history.delete": { takes: { game?: number | null; whose?: string | null }; gives: null };
  "history.imported_bests": { takes: { whose?: string | null }; gives: ImportedBests[] };
  "history.players": { takes: { whose?: string | null }; gives: Players };
  "history.progress": { takes: { category: { board: string; rules: string; first_click: string; mode?: string; bbbv_range?: string }; latest?: number | null; whose?: string | null }; gives: Charts };
  "history.scores": { takes: { category: { board: string; rules: string; first_click: string; mode?: string; bbbv_range?: string }; before?: number; whose?: string | null }; gives: Scores };
  "history.set_own_name": { takes: { name: string; is_own: boolean }; gives: null };
  "history.statistics": { takes: { game: number }; gives: Statistics };
  "invitations.invite": { takes: { path?: string }; gives: Invitation };
  "leaderboards.places": { takes: { category: { board: string; rules: string; first_click: string; mode?: string; bbbv_range?: string }; day?: string | null }; gives: Leaderboard };
  "lessons.course": { takes: { shape: string }; gives: LessonListing[] };
  "lessons.play": { takes: { lesson: string; shape: string; seed: number; moves?: Call[] }; gives: Standing };
  "owner.export": { takes: Record<string, never>; gives: ArrayBuffer };
  "owner.guests": { takes: Record<string, never>; gives: GuestTable };
  "owner.remove": { takes: { guest: number }; gives: null };
  "owner.rename": { takes: { guest: number; name: string }; gives: null };
  "owner.review": { takes: Record<string, never>; gives: null };
  "profile.about": { takes: { chosen?: Record<string, boolean | number | string> | null; inherited?: Record<string, boolean | number | string> | null }; gives: About };
  "profile.decline_name": { takes: Record<string, never>; gives: null };
  "profile.rename": { takes: { name: string }; gives: string };
  "puzzles.deal": { takes: { mode: string }; gives: string };
  "puzzles.play": { takes: { code: string; moves?: Call[]; gives_up?: boolean }; gives: PlayedPuzzle };
  "puzzles.prepare": { takes: { mode: string }; gives: null };
  "races.create": { takes: { settings: { board?: string; mode?: Mode; difficulty?: Difficulty | null; rounds?: number; mine_seconds?: number | null; minutes?: number }; robots?: Pace[] }; gives: string };
  "races.mine": { takes: Record<string, never>; gives: OwnRaces };
  "relatives.ask": { takes: { name: string; question: string; keywords: Record<string, unknown> }; gives: unknown };
  "relatives.catalog": { takes: Record<string, never>; gives: Listing[] };
  "relatives.scores": { takes: { name: string; seed?: string | null }; gives: ScoreTable[] };
  "review.clicks": { takes: { source: { game?: number | null; race?: RaceGame | null; file?: string; pick?: number }; longer?: boolean }; gives: ShownEfficiency };
  "review.download": { takes: { source: { game?: number | null; race?: RaceGame | null; file?: string; pick?: number }; format: "evf" | "json" | "rawvf" }; gives: Download };
  "review.latest": { takes: Record<string, never>; gives: number | null };
  "review.odds": { takes: { board: string; prior?: { relocated_from?: number | null; no_guess?: boolean; ranged?: boolean; other_mode?: boolean } }; gives: Overlay };
  "review.play_on": { takes: { source: { game?: number | null; race?: RaceGame | null; file?: string; pick?: number }; moves: number; abandon?: boolean }; gives: boolean };
  "review.proof": { takes: { board: string; opened: number[] }; gives: Proof };
  "review.regrade": { takes: { source: { game?: number | null; race?: RaceGame | null; file?: string; pick?: number }; ratings: Rating[] }; gives: ShownReview };
  "review.show": { takes: { source: { game?: number | null; race?: RaceGame | null; file?: string; pick?: number } }; gives: Opened };
  "review.upload": { takes: { name: string }; gives: Upload };
  "screenshots.read": { takes: { decoded?: [number, number] | null; box?: [number, number, number, number] | null; size?: [number, number] | null }; gives: ReadPicture };
};

export type ClassicCommand =
  | { type: "analyse" }
  | { type: "cancel" }
  | { type: "chord"; cell: number; path?: string }
  | { type: "dismiss" }
  | { type: "flag"; cell: number; path?: string }
  | { type: "go" }
  | { type: "hint" }
  | { type: "mark"; cell: number; path?: string }
  | { type: "new"; board?: string | null; rules?: string | null; first_click?: string | null; seed?: string | null; mode?: string | null; difficulty?: string | null; daily?: boolean; day?: string | null; code?: string | null; bbbv_range?: string | null }
  | { type: "open"; cell: number; or_chord?: boolean; path?: string }
  | { type: "overlay"; on: boolean }
  | { type: "pause" }
  | { type: "replay" }
  | { type: "resume" }
  | { type: "share" }
  | { type: "step" }
  | { type: "undo" }
  | { type: "hide" }
  | { type: "show" };

export type RelativeCommand =
  | { type: "cancel" }
  | { type: "move"; move: Record<string, unknown> }
  | { type: "new"; options?: Record<string, unknown> | null; seed?: string | null }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "hide" }
  | { type: "show" };

export type SeedbedCommand =
  | { type: "buy_carrot" }
  | { type: "buy_flag" }
  | { type: "carrot" }
  | { type: "look"; x: number; y: number; width: number; height: number }
  | { type: "work"; tool: "chord" | "dig" | "flag" | "guard" | "inspect"; x: number; y: number };

export type RaceCommand =
  | { type: "chord"; cell: number; path?: string }
  | { type: "configure"; settings: { board?: string; mode?: Mode; difficulty?: Difficulty | null; rounds?: number; mine_seconds?: number | null; minutes?: number } }
  | { type: "end_round" }
  | { type: "flag"; cell: number; path?: string }
  | { type: "give_up" }
  | { type: "hide" }
  | { type: "lock"; on: boolean }
  | { type: "mark"; cell: number; path?: string }
  | { type: "open"; cell: number; or_chord?: boolean; path?: string }
  | { type: "remove"; racer: number }
  | { type: "robot"; pace: Pace; on: boolean }
  | { type: "show" }
  | { type: "start" }
  | { type: "watch"; on: boolean };

export type Relatives = {
  "rlogic": {
    options: { mines: number; path: "any" | "no_guess" | "open" };
    move: { dx?: number; dy?: number; dz?: number; kind: "step" };
    view: CrossingView;
    questions: {
    };
  };
  "mined-out": {
    options: { level: number };
    move: { dx?: number; dy?: number; dz?: number; kind: "step" } | { kind: "onward" };
    view: FenceView;
    questions: {
    };
  };
  "cube": {
    options: Record<string, never>;
    move: { dx?: number; dy?: number; dz?: number; kind: "step" } | { amount: number; kind: "bet" } | { kind: "retire" };
    view: ScaffoldView;
    questions: {
    };
  };
  "moles": {
    options: { mode: "puzzle" | "time"; level: number };
    move: { kind: "drive" | "extract"; cell: number };
    view: PatrolView;
    questions: {
    };
  };
  "tentaizu": {
    options: { form: "checkerboard" | "classic" | "typed"; difficulty: Difficulty; shape: string; width: number; height: number; stars: number | null; columns: number; rows: number; text: string; total: number | null };
    move: { kind: "cycle" | "star"; cell: number } | { kind: "sweep"; cells: number[] } | { kind: "clear" | "dismiss" | "hint" | "solve" | "undo" };
    view: StarChartView;
    questions: {
      printable: { takes: { board: string; difficulty: string }; gives: PrintablePuzzle };
    };
  };
  "flip": {
    options: Record<string, never>;
    move: { kind: "turn"; card: number } | { kind: "line"; line: number } | { kind: "memo"; cards: number[]; value: number } | { kind: "collect" | "deal" | "odds" };
    view: CardsView;
    questions: {
      odds: { takes: { clues: number[][]; cards: (number | null)[]; level?: number | null; threes?: number | null }; gives: CardOdds | CluesProblem };
    };
  };
};

export type About = { name: string; newcomer: boolean; guest: boolean; options: Record<string, boolean | number | string> };
export type AboutRace = { code: string; title: string; settings: RaceSettings; locked: boolean; organiser: number | null; starter: number | null; phase: Phase; dealing: boolean; round: number; first_round: number; limit_ms: number };
export type Added = { games: AddedGame[]; refusals: string[] };
export type AddedGame = { id: number; added: boolean; category: Category; player: string };
export type Aim = "mines" | "safe" | "both";
export type BackupStep = { progress: Progress | null; told: string[]; file_name: string | null; has_more: boolean };
export type BbbvDrawing = { lone: number[]; openings: OpeningCells[] };
export type BbbvRange = { least: number; most: number | null };
export type Best = { value: number; id: number };
export type BestPlay = { move: number | null; win_chance: number | null; is_possible: boolean | null; guesses: RatedGuess[]; is_final: boolean };
export type BestScore = { id: string; player: string; text: string; earned: number };
export type Calendar = { today: string; first_day: string; ends: number; ms_left: number; streak: number; best_streak: number; days_won: number; days: Day[]; boards: DailyBoard[]; chosen: Category; is_ranked: boolean };
export type Call = { kind: "flag" | "open"; cell: number };
export type CardOdds = { best: number | null; boards: number; chances: number[][]; levels: number[]; useless: number[] };
export type CardsView = { cards: (number | null)[]; clues: [number, number][]; ending: "collected" | "lost" | "won" | null; level: number; memos: number[][]; next_level: number; payout: number; purse: number; reason: string; round: number; shows_odds: boolean; streak: number; turned: number[] };
export type Category = { board: string; rules: string; first_click: string; mode: string; bbbv_range: string };
export type Cause = "no-effect" | "needless-flag" | "needless-open" | "unpaid-chord" | "missed-chord" | "other-chords" | "undone" | "fatal";
export type CellName = { text: string; cell: number };
export type Chart = { games: number; averaged: number; own: Series | null; imported: Series | null };
export type Charts = { charts: Record<string, Chart>; patterns: PatternSummary[]; unreviewed: number };
export type CluesProblem = { lines: number[]; problem: string };
export type Conflict = { message: string; parts: Reason; clues: number[]; uses_mine_count: boolean };
export type CrossingEnding = { mines: number[]; readings: number[]; route: number[] | null };
export type CrossingView = { ending: CrossingEnding | null; goal: number; grid: string; reading: number; trail: number[] };
export type DailyBoard = { category: Category; name: string };
export type Day = { day: string; mark: "cleared" | "lost" | "tried" | "won"; board: string; text: string };
export type Description = { kind: "layout" | "position" | "replay"; board: string; board_name: string; player?: string; program?: string; variant?: string; caveat?: string; ms?: number; rules?: string; mode?: Mode; date?: string };
export type Difficulty = "easy" | "medium" | "hard" | "evil";
export type Dismissal = { type: "dismissed"; message: string; ack?: number };
export type Download = { data: string; notes: string[] };
export type DrillOrigin = { technique: Technique; reason: string; text: string; index: number; near: number; failed: boolean; game: Entry; category: Category; category_name: string };
export type DrillQueue = { queue: string[]; ready: number; waiting: number; solved: number; next_due: number | null };
export type Entry = { player: string; ended: number; status: string; ms: number; bbbv: number; solved_bbbv: number; clicks: number; no_flags: boolean; unranked: string[]; id: number };
export type ExactOdds = { safe: number[]; mines: number[]; probabilities: (number | null)[]; exact: boolean; prior: Prior };
export type FenceReplay = { bug: (number | null)[]; ducklings: number[]; gate_opened_at: number | null; readings: number[]; spreads: FenceSpread[] };
export type FenceSpread = { mines_before: number[]; row: number; step: number };
export type FenceView = { at: number; bug: number | null; bug_in: number | null; ducklings: number[]; earnings: Record<string, number>; ending: "bug" | "fence" | "mine" | "through" | "worm" | null; fence: number[]; gate: number[]; grid: string; is_gate_open: boolean; level: number; mines: number[]; points: number; reading: number; replay: FenceReplay | null; spread: number | null; steps: number; trail: number[]; worm: number | null; worth: number };
export type FieldChunk = { is: "chunk"; x: number; y: number; cells: string; errands: FieldErrand[] };
export type FieldDeparture = { is: "gone"; id: number };
export type FieldErrand = { spot: [number, number]; owner: number; started: number; farmer: [number, number]; rabbit: [number, number] | null; threatened: boolean };
export type FieldEvent = { is: "event"; kind: "bare" | "dug" | "eaten" | "fed" | "harvested" | "lifted" | "planted" | "spoilt" | "tidied" | "carrot" | "empty" | "level" | "seed" | "shared" | "unsure"; spot: [number, number]; player: number; amount: number };
export type FieldGreeting = { type: "view"; ack?: number; rules: FieldRules; turn: number; items: (FieldChunk | FieldMe | FieldPerson | FieldDeparture | FieldEvent | FieldScoreboard)[] };
export type FieldLeader = { id: number; points: number; spot: [number, number]; name: string };
export type FieldMe = { is: "me"; id: number; points: number; level: number; flags: number; carrots: number; spot: [number, number]; inspecting_until: number | null; name: string };
export type FieldNews = { type: "news"; ack?: number; turn: number; items: (FieldChunk | FieldMe | FieldPerson | FieldDeparture | FieldEvent | FieldScoreboard)[] };
export type FieldPerson = { is: "person"; id: number; name: string; spot: [number, number] };
export type FieldRules = { side: number; most_across: number; turn_ms: number; flag_price: number; carrot_price: number; inspecting_turns: number; finding_turns: number };
export type FieldScoreboard = { is: "scoreboard"; players: number; rows: FieldLeader[] };
export type Findings = { conflict?: Conflict; odds?: ExactOdds; reasons?: Reasons; play?: BestPlay; assuming?: number[] };
export type Finish = [racer: number, place: number, points: number, outcome: RunOutcome, ms: number, mines_hit: number, percent: number];
export type FirstClick = "any" | "safe" | "opening" | "relocate";
export type FirstTry = { is_this_one: boolean; is_solved: boolean; mode: string; change: number };
export type FlagColors = { cloth: string; fold: string; pole: string };
export type Generation = { marks: number[]; opens: number[] };
export type Grade = "start" | "safe" | "best-guess" | "worse-guess" | "needless-guess" | "mine" | "unjudged";
export type GradedMove = { index: number; ms: number; think_ms: number; kind: MoveKind; cell: number; opened: number[]; by: Mover; grade: Grade; text: string; technique: Technique | null; risk: number | null; exact: boolean; better: number | null; better_risk: number | null; cost: number | null; searched: boolean; guesses: RatedGuess[]; hinted: boolean; sealed: boolean; fatal: boolean; undone: boolean; wrong_flags: number[]; preface: string; steps: Step[]; parts: Reason; preface_parts: Reason };
export type Ground = { land: string; plate: string };
export type Group = { name: string; cells: number[]; fewest: number; most: number };
export type GroupName = { text: string; place: number; cells: number[] };
export type GuestRow = { id: number; name: string; games: number; ranked_games: number; wins: number; accuracy: number | null; reviewed: number; unreviewed: number; lessons: number; puzzles: number; last_played: number | null };
export type GuestTable = { guests: GuestRow[]; lessons: number; accuracy_games: number };
export type HintStage = { clues: number[]; exact: boolean; groups: Group[]; kind: Kind; last: boolean; mines: number[]; move: number | null; parts: Reason; preface: Reason; region: number[]; risk: number | null; safe: number[]; stage: number; stages: number; steps: Step[]; text: string; wrong_flags: number[] };
export type ImportedBests = { name: string; wins: number; bests: Record<string, Best> };
export type ImportedPlayer = { name: string; games: number; is_own: boolean };
export type Invitation = { link: string; qr_code: string | null };
export type Kind = "safe" | "guess" | "wrong-flag" | "start" | "over";
export type Leaderboard = { places: Place[]; players: number; winners: number; today: string; first_day: string; categories: Category[]; names: string[] };
export type LessonListing = { name: string; technique: Technique; title: string; idea: string };
export type ListedRace = { code: string; title: string; updated: number; is_own: boolean };
export type Listing = { name: string; title: string; blurb: string; credit: string; rules: string | null };
export type LossCause = { outcome: Outcome; headline: string; text: Reason; cell: number; safe: number | null; better: number | null };
export type Luck = { guesses: number; survival: number | null; expected_mines: number | null; mines_hit: number; exact: boolean; text: string };
export type Mode = "plain" | "no-guess" | "merciful" | "strict";
export type ModeOffer = { name: Mode; first_clicks: FirstClick[]; takes_bbbv_range: boolean };
export type MoveKind = "open" | "flag" | "question" | "chord" | "undo" | "hint" | "overlay" | "analysis" | "code";
export type Mover = "player" | "computer" | "setup";
export type Neighborhood = { name: string; levels: Record<string, string> };
export type OddsReport = { type: "odds"; game: string; odds: Overlay; ack?: number };
export type Offer = { shapes: Shape[]; sizes: Record<string, string>; modes: ModeOffer[]; difficulties: Difficulty[]; max_code: number; max_file: number; version: string };
export type Opened = { about: Description; grid: string; cells?: number[]; statistics?: Row[]; bbbv?: BbbvDrawing; timeline?: TimelineData; review?: ShownReview; mouse?: number[] };
export type OpeningCells = { border: number[]; zeros: number[] };
export type Outcome = "won" | "mistake" | "bad-luck" | "unfinished";
export type Outline = { grid: string; levels: Record<string, string>; sizes: Record<string, string> };
export type Overlay = { exact: boolean; safe: number[]; mines: number[]; cells: number[]; risks: number[]; rest: number | null; proven_only: boolean };
export type OwnRaces = { races: ListedRace[]; places: RacePlace[]; usual: RaceSettings };
export type Pace = "gentle" | "steady" | "quick" | "fierce";
export type PatrolView = { at: number; attack: TimeAttack | null; grid: string; holes: number[]; last: ["bumped" | "caught" | "drove" | "hovered" | "missed", number] | null; left: number; levels: [string, string][]; marks: string; moles: number[]; moves: number; name: string; numbers: (number | null)[]; repairs: number | null; scars: number[] };
export type PatternSummary = { pattern: string; moves: number; total_ms: number; median_ms: number; trend: number[] };
export type Phase = "lobby" | "countdown" | "racing" | "between" | "finished";
export type Place = { place: number | null; name: string; is_you: boolean; best_ms: number | null; played: number; won: number; best_streak: number };
export type PlayedDrill = { standing: Standing; about: DrillOrigin | null };
export type PlayedPuzzle = { standing: Standing; ending: PuzzleEnding | null; first_try: FirstTry | null; dealt_in: string; scores: PuzzleScores };
export type Players = { players: ImportedPlayer[]; categories: Category[]; names: string[] };
export type Point = { place: number; games: number; first: number; last: number; value: number; average: number; id: number };
export type PrintablePuzzle = { difficulty: Difficulty; grid: string; numbers: (number | null)[]; seed: string; stars: number[]; total: number | null };
export type Prior = { relocated_from: number | null; no_guess: boolean; ranged: boolean; other_mode: boolean };
export type Progress = { doing: string; done: number; total: number };
export type Proof = { preface: Reason; steps: Step[] };
export type PuzzleEnding = { is_solved: boolean; rating: number; pattern: string; solution: Step[] };
export type PuzzleScores = { rating: number; rated: number; streak: number; best_streak: number; solved: number };
export type Queue = { drills: DrillQueue; unreviewed: number; others: number };
export type RaceGame = { code: string; round: number; racer: number };
export type RaceNews = { type: "race"; clock_ms: number; you?: number; about?: AboutRace; racers?: Racer[]; gone?: number[]; progress?: number[]; kept_rounds?: number; rounds?: Finish[][]; standings?: RaceStanding[]; ack?: number };
export type RacePlace = { id: string; ended: number; game: string; rounds: number; place: number; racers: number };
export type RaceSettings = { board: string; mode: Mode; difficulty: Difficulty | null; rounds: number; mine_seconds: number | null; minutes: number };
export type RaceStanding = [racer: number, place: number, points: number];
export type Racer = { id: number; name: string; pace?: Pace; watches?: boolean; away?: boolean; outcome?: RunOutcome; mines_hit?: number; ms?: number };
export type RatedGuess = { cell: number; risk: number; win_chance: number | null; exact: boolean };
export type Rating = { index: number; guesses: RatedGuess[] };
export type ReadBoard = { box: [number, number, number, number]; width: number; height: number; cells: number[]; doubtful: number[]; groups: number[][]; cut: Side[]; total: number | null };
export type ReadPicture = { board?: ReadBoard; refusal?: string };
export type Reason = (string | CellName | GroupName)[];
export type Reasons = { steps: Step[]; complete: boolean };
export type Refusal = { type: "error"; message: string; ack?: number };
export type RelativeOutcome = { won: boolean; title: string; text: string; place: number | null };
export type RelativeView = { type: "view"; game: string; player: string; options: unknown; seed: string | null; view: unknown; started: boolean; running: boolean; paused: boolean; ms: number; deadline_ms: number | null; ranked: boolean; category: string | null; outcome: RelativeOutcome | null; trouble: string | null; ack?: number };
export type Result = { id: number | null; ms: number; bbbv: number; solved_bbbv: number; bbbv_per_second: number | null; clicks: number; no_flags: boolean; seed: string | null; rank: number | null; is_best: boolean; previous_best_ms: number | null; words: ResultWords };
export type ResultWords = { verdict: string; figures: string; remark: string };
export type Row = { key: string; meaning: string; name: string; text: string };
export type RunOutcome = "racing" | "cleared" | "mine" | "gave_up" | "unfinished" | "absent";
export type ScaffoldView = { bet: number; chance: number | null; mines: number[]; phase: "betting" | "climbing" | "lost" | "won"; purse: number; round: number; trail: number[] };
export type ScoreTable = { category: string; best: BestScore[] };
export type Scores = { best: Entry[]; tally: Tally; history: Entry[]; more: boolean; categories: Category[]; names: string[]; name: string };
export type Series = { points: Point[]; games: number; recent: number; before: number | null };
export type Shape = { name: string; title: string; dimensions: number; takes_mask: boolean; levels: Record<string, string>; neighborhoods: Neighborhood[] };
export type ShownEfficiency = { clicks: number; fewest: number; proven: boolean; whole_board: boolean; text: string; wastes: Waste[]; kinds: string[]; timeline: TimelineData };
export type ShownMove = { kind: MoveKind; cell: number | null; by: Mover; risk?: number; exact?: boolean; wave?: Generation };
export type ShownPosition = { board: string; cells: number[]; is_total_assumed?: boolean };
export type ShownReview = { status: Status; outcome: Outcome; verdict: string; summary: Summary; accuracy: number | null; luck: Luck; time_spent: TimeSpent[]; moves: GradedMove[]; thinks: number[]; decisive: number | null; counts: Record<string, number>; no_guess: boolean; relocates: boolean; ranged: boolean; other_mode: boolean };
export type Side = "left" | "top" | "right" | "bottom";
export type Standing = { position: ShownPosition; task: string; aim: Aim; found: number; wanted: number; reason: Step[]; verdict: Verdict | null };
export type StarChartView = { board: string | null; can_undo: boolean; difficulty: Difficulty; empty: number[]; grid: string; hint: StarHint | null; numbers: (number | null)[]; solution: number[] | null; stars: number[]; total: number | null };
export type StarHint = { clues: number[]; empty: number[]; groups: Group[]; is_last: boolean; parts: Reason; region: number[]; stars: number[]; text: string; wrong: number[] };
export type State = { type: "update"; ack?: number; game: string; status: Status; mines_left: number; flags: number; clicks: number; clock_ms: number; running: boolean; paused: boolean; awaiting_go: boolean; can_undo: boolean; start: number | null; prior: Prior; overlay: boolean; unranked: string[]; player: string; trouble: string | null; result: Result | null; hint: HintStage | null; thinking: boolean; cause: LossCause | null; bot?: string; cells?: string; changes?: number[]; move?: ShownMove; code?: string };
export type Statistics = { rows: Row[]; bbbv: BbbvDrawing };
export type Status = "ready" | "playing" | "won" | "lost";
export type Step = { safe: number[]; mines: number[]; clues: number[]; uses_mine_count: boolean; technique: Technique; text: string; pattern: string | null; groups: Group[]; parts: Reason };
export type Summary = { headline: string; detail: Reason; whole: Reason };
export type Switch = { name: string; done: boolean };
export type Tally = { games: number; played: number; won: number; streak: number; best_streak: number };
export type Technique = "given" | "one-number" | "two-numbers" | "several-numbers" | "mine-total";
export type Theme = { name: string; relief: "bevel" | "turf"; cover: string[]; light: string; shadow: string; tufts: string | null; ground: Record<string, Ground>; digits: string[]; hazard: "flower" | "mine"; ink: string; flag: FlagColors; fatal: string; mistake: string; warning: string; pointer: string; glow: string; caption: string };
export type TimeAttack = { lawn: number; points: number; streak: number };
export type TimeSpent = { use: string; ms: number; clicks: number };
export type TimelineData = { cells: number[]; ends: number[]; looks: number[]; ms: number[]; opened: number[]; over: boolean[]; targets: (number | null)[] };
export type Upload = { file: string; listed: Description[]; count: number; refusals: string[] };
export type UsualGame = { board: string; rules: string; first_click: FirstClick; mode: Mode; difficulty: Difficulty | null; bbbv_range: BbbvRange };
export type Verdict = { outcome: "right" | "unproven" | "wrong"; title: string; parts: Reason; steps: Step[]; example: number[] };
export type View = { type: "view"; ack?: number; game: string; status: Status; mines_left: number; flags: number; clicks: number; clock_ms: number; running: boolean; paused: boolean; awaiting_go: boolean; can_undo: boolean; start: number | null; prior: Prior; overlay: boolean; unranked: string[]; player: string; trouble: string | null; result: Result | null; hint: HintStage | null; thinking: boolean; cause: LossCause | null; bot?: string; cells?: string; changes?: number[]; move?: ShownMove; code?: string; board: string; board_name: string; size_name: string; grid: string; mines: number | null; rules: string; first_click: FirstClick; mode: Mode; difficulty: Difficulty | null; daily: string | null; shared: boolean; category: Category; range_name: string; usual: UsualGame };
export type Waste = { cause: Cause; clicks: number; index: number | null; ms: number | null; cells: number[]; better: number[]; parts: Reason };

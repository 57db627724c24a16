import copy
import pickle
import subprocess
import sys
from itertools import combinations

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import partly_open

import demine
from demine.gym import MinesweeperEnv
from demine.gym.labels import mine_chances
from demine.solver import analysis

ID = "demine/Minesweeper-v0"
RING = demine.Board(demine.Grid.from_mask("####\n#..#\n####"), 2)
BOARDS = ["beginner", "hex:5x4/3", "3x4x2/2", "penrose:3x3/2", RING]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("board", [*BOARDS, "1x1/0"], ids=str)
def test_gymnasium_finds_no_fault(board):
    check_env(gymnasium.make(ID, board=board, probabilities=True, first_click="any").unwrapped)


@pytest.mark.parametrize("rule", list(demine.FirstClick))
@pytest.mark.parametrize("board", BOARDS[:2] + BOARDS[2::2], ids=str)
def test_an_episode_is_the_game_of_the_same_seed(board, rule):
    env = gymnasium.make(ID, board=board, first_click=rule)
    board, outcomes = env.unwrapped.board, set()
    for seed in range(8):
        game, (_, info), earned = demine.Game(board, seed=seed, first_click=rule), env.reset(seed=seed), 0
        env.action_space.seed(seed)
        while not game.is_over:
            mask = info["action_mask"]
            if seed % 2 and game.layout:
                mask[list(game.layout.mines)] = 0
            action = env.action_space.sample(mask)
            game.open(action)
            observation, reward, terminated, truncated, info = env.step(action)
            earned += reward
            expected = np.full((board.grid.depth, board.grid.height, board.grid.width), -2)
            for cell, number in enumerate(game.position.numbers):
                covered = -3 if cell in game.position.known_mines else -1
                expected[(0, *board.grid.coordinates(cell)[::-1])[-3:]] = (
                    covered if number is None else number
                )
            assert observation.ravel().tolist() == expected.ravel().tolist()
            masked_in = sorted(env.unwrapped.cells[observation == -1])
            assert masked_in == list(np.flatnonzero(info["action_mask"]))
            assert masked_in == list(np.flatnonzero(env.unwrapped.action_masks()))
            assert (terminated, truncated, info["is_success"]) == (game.is_over, False, game.status == "won")
        share = (observation >= 0).sum() / (len(board.grid) - board.mines)
        assert earned == pytest.approx(share + (1 if game.status == "won" else -1))
        outcomes.add(game.status)
    assert "won" in outcomes


def test_masked_samples_are_those_of_a_plain_discrete():
    ours, plain = MinesweeperEnv("3x2/1").action_space, gymnasium.spaces.Discrete(6, seed=5)
    ours.seed(5)
    masks = [np.array([bits >> place & 1 for place in range(6)], np.int8) for bits in range(64)]
    assert ours == plain
    assert [ours.sample(mask) for mask in masks] == [plain.sample(mask) for mask in masks]
    with pytest.raises((AssertionError, ValueError), match="0 or 1"):
        ours.sample(2 * masks[1])


def test_illegal_actions_cost_and_end_the_episode():
    env = gymnasium.make(ID, board="expert", rewards={"illegal": -2})
    env.reset(seed=0)
    before = env.step(0)[0]
    steps = [env.step(0) for _ in range(100)]
    assert all((observation == before).all() for observation, *_ in steps)
    assert [step[1:4] for step in steps] == [(-2, False, False)] * 99 + [(-2, False, True)]
    with pytest.raises(demine.DemineError, match="reset"):
        env.step(1)
    env.reset()
    for action in -1, 480, 1.5, None, True:
        with pytest.raises(demine.DemineError, match="cell"):
            env.step(action)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": "9x9/?"}, "no mine total"),
        ({"board": 9}, "expected a Board"),
        ({"board": "3x3/2", "first_click": "opening"}, "at every cell"),
        ({"rewards": {"lose": 1}}, "unknown reward"),
        ({"rewards": {"win": "1"}}, "finite number"),
        ({"render_mode": "svg"}, "render modes"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(demine.DemineError, match=cause):
        MinesweeperEnv(**options)


def test_one_seed_fixes_a_run_of_different_games():
    def run(seed):
        env = MinesweeperEnv("expert", first_click="opening")
        return [(env.reset(seed=each), env.step(200)[0].tobytes())[1] for each in (seed, None, None)]

    assert run(1) == run(1)
    assert len({*run(1), *run(2)}) == 6


def test_nothing_given_out_depends_on_the_hidden_mines():
    seen = {}
    for seed in range(12):
        env = MinesweeperEnv("4x4/8", probabilities=True, render_mode="rgb_array")
        outputs = env.reset(seed=seed), env.step(0), env.render()
        assert seen.setdefault(env.position, pickle.dumps(outputs)) == pickle.dumps(outputs)
    assert 1 < len(seen) < 10


def test_a_copy_plays_on_by_itself():
    env = gymnasium.make(ID, board="expert", render_mode="ansi")
    env.reset(seed=3)
    env.step(0)
    before = env.render()
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    after = [twin.step(300)[0].tolist() for twin in twins]
    assert env.render() == before
    assert after == [env.step(300)[0].tolist()] * 2
    assert demine.Position.parse(env.render()) == env.unwrapped.position


def test_vector_environments_agree():
    runs = []
    for mode, options in ("sync", {}), ("async", {"context": "spawn"}):
        envs = gymnasium.make_vec(ID, 2, mode, options, board="4x4/5", probabilities=True)
        _, info = envs.reset(seed=0)
        runs.append([])
        for _ in range(20):
            observations, rewards, ends, _, info = envs.step(info["action_mask"].argmax(axis=1))
            runs[-1].append((ends.tolist(), observations.tolist(), rewards.tolist()))
        assert info["probabilities"].shape == np.stack(envs.call("action_masks")).shape == (2, 16)
        envs.close()
    assert runs[0] == runs[1]
    assert sum(sum(ends) for ends, *_ in runs[0]) > 2


def every_deal(grid, mines, rule, start):
    """Each as likely as any other, by the rules as the manual states them."""
    clear = {"safe": {start}, "opening": {start, *grid.neighbors[start]}}.get(rule, set())
    for deal in map(set, combinations(sorted(set(range(len(grid))) - clear), mines)):
        if rule == "relocate" and start in deal:
            deal ^= {start, min(set(range(len(grid))) - deal)}
        yield deal


@pytest.mark.parametrize("rule", list(demine.FirstClick))
def test_the_labels_are_the_chances_under_the_first_click_rule(rule):
    env = MinesweeperEnv("4x4/4", first_click=rule, probabilities=True)
    grid = env.board.grid
    for seed, start in enumerate([0, 1, 7, 15]):
        _, info = env.reset(seed=seed)
        assert info["probabilities"] == pytest.approx([0.25 if rule == "any" else 0] * 16)
        seen, *_, info = env.step(start)
        shown = [(cell, number) for cell, number in enumerate(seen.ravel().tolist()) if number != -1]
        deals = [
            deal
            for deal in every_deal(grid, 4, rule, start)
            if all(n == (-3 if c in deal else len(deal.intersection(grid.neighbors[c]))) for c, n in shown)
        ]
        expected = [sum(cell in deal for deal in deals) / len(deals) for cell in range(16)]
        assert info["exact"]
        assert info["probabilities"] == pytest.approx(expected, abs=1e-12)


def test_an_estimate_is_never_a_label(monkeypatch):
    layout, position = partly_open("31x31/250", lambda x, y: x % 2 and y % 2)
    monkeypatch.setattr(analysis, "ANALYSIS_STEPS", 10_000)
    chances = mine_chances(position, 32)
    assert np.isnan(chances).any()
    assert all(np.isnan(chance) or chance == (cell in layout.mines) for cell, chance in enumerate(chances))


def test_without_the_extra_only_the_import_fails_and_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import demine; print('fine'); import demine.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "fine\n"
    assert "-m pip install gymnasium" in done.stderr


@pytest.mark.parametrize("board", ["9x9/10", "8x5/3", "hex:9x9/10", "triangle:7x4/3", "penrose:beginner"])
def test_frames_have_even_sides_as_video_needs(board):
    env = MinesweeperEnv(board, render_mode="rgb_array")
    env.reset(seed=0)
    height, width, colours = env.render().shape
    assert (height % 2, width % 2, colours) == (0, 0, 3)

"""The vector environment gives what Gymnasium's own loop gives over single ones."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import demine
from demine.gym import MinesweeperEnv, MinesweeperVectorEnv, observation

ID = "demine/Minesweeper-v0"
RING = demine.Board(demine.Grid.from_mask("####\n#..#\n####"), 2)
OPTIONS = [
    {"board": "expert"},
    {"board": "hex:5x4/3", "first_click": "opening", "probabilities": True},
    {"board": "3x4x2/2", "first_click": "any", "rewards": {"win": 7, "progress": 0.3, "loss": -2}},
    {"board": RING, "first_click": "relocate", "probabilities": True, "render_mode": "ansi"},
    {"board": "torus:5x5/3", "max_episode_steps": 3},
    {"board": "1x1/0"},
    {"board": "6x6/6", "mode": "no-guess", "difficulty": "medium", "probabilities": True},
    {"board": "5x5/6", "mode": "merciful"},
    {"board": "triangle:6x4/4", "mode": "strict"},
]

pytestmark = pytest.mark.filterwarnings("error")


def both(count, autoreset=AutoresetMode.NEXT_STEP, **options):
    native = gymnasium.make_vec(ID, count, "vector_entry_point", autoreset_mode=autoreset, **options)
    assert isinstance(native, MinesweeperVectorEnv)
    return native, gymnasium.make_vec(ID, count, "sync", {"autoreset_mode": autoreset}, **options)


def assert_same(ours, theirs):
    if isinstance(theirs, dict | tuple):
        assert len(ours) == len(theirs)
        for key in theirs if isinstance(theirs, dict) else range(len(theirs)):
            assert_same(ours[key], theirs[key])
    elif theirs.dtype == object:
        assert data_equivalence(list(ours), list(theirs), exact=True)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("autoreset", list(AutoresetMode))
@pytest.mark.parametrize("options", OPTIONS, ids=lambda options: str(options["board"]))
def test_it_gives_the_episodes_of_gymnasiums_own_loop(options, autoreset):
    native, loop = both(4, autoreset, **options)
    assert (native.action_space, native.observation_space) == (loop.action_space, loop.observation_space)
    assert native.metadata == loop.metadata
    rng, episodes = np.random.default_rng(0), 0
    for seed in 5, None, [9, None, 2**70, 9]:
        assert_same(native.reset(seed=seed), loop.reset(seed=seed))
        for _ in range(20):
            masks = native.action_masks()
            assert_same(masks, np.array(loop.call("action_masks")))
            # Now and then an open cell.
            actions = (rng.random(masks.shape) + 0.8 * masks).argmax(axis=1)
            result = native.step(actions)
            assert_same(result, loop.step(actions))
            ended = result[2] | result[3]
            episodes += ended.sum()
            if autoreset is AutoresetMode.DISABLED and ended.any():
                assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in (native, loop)))
    assert episodes >= 8
    assert native.positions == list(loop.get_attr("position"))
    assert native.render() == loop.render()
    assert_same(native.probabilities(), np.array(loop.call("probabilities")))


def test_illegal_actions_truncate_and_an_ended_games_action_is_ignored():
    native, loop = both(2, board="expert")
    assert_same(native.reset(seed=0), loop.reset(seed=0))
    for step in range(104):
        actions = np.array([0, 0]) if step != 101 else np.array([-5, 999])
        assert_same(result := native.step(actions), loop.step(actions))
        assert list(result[3]) == [step == 100] * 2


def test_what_it_returns_is_never_changed_and_a_copy_plays_on_alike():
    envs = MinesweeperVectorEnv(3, "5x5/5", mode="merciful")
    envs.reset(seed=1)
    first = envs.step([0, 1, 2])
    kept, twins = copy.deepcopy(first), [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    for _ in range(30):
        actions = envs.action_masks().argmax(axis=1)
        result = envs.step(actions)
        for twin in twins:
            assert_same(twin.step(actions), result)
    assert_same(first, kept)


def test_bad_input_is_refused_and_changes_nothing():
    envs = MinesweeperVectorEnv(2, "4x4/15", first_click="any", autoreset_mode="Disabled")
    with pytest.raises(demine.errors.RefusedMoveError, match="call reset"):
        envs.step([0, 0])
    envs.reset(seed=0)
    for actions in [0, 16], [-1, 0], [0], [0.0, 1.0], [True, False], 3, [[0], [1]]:
        with pytest.raises(demine.errors.InvalidCellError):
            envs.step(actions)
    assert envs.action_masks().all()
    envs.step([0, 0])
    with pytest.raises(demine.errors.RefusedMoveError, match="reset_mask"):
        envs.step([1, 1])
    for arguments in {"seed": [1]}, {"seed": 1.5}, {"options": {"reset_mask": [1, 0]}}, {"options": {"a": 1}}:
        with pytest.raises(demine.DemineError):
            envs.reset(**arguments)
    for options in {"num_envs": 0}, {"num_envs": 10**9}, {"autoreset_mode": "x"}, {"difficulty": "easy"}:
        with pytest.raises(demine.DemineError):
            MinesweeperVectorEnv(**options)


@pytest.mark.parametrize(("mode", "difficulty"), [("no-guess", "hard"), ("merciful", None), ("strict", None)])
def test_an_episode_in_a_mode_is_that_modes_game(mode, difficulty):
    env = MinesweeperEnv("6x6/7", mode=mode, difficulty=difficulty)
    for seed in range(8):
        game = demine.Game(env.board, seed=seed, mode=mode, difficulty=difficulty)
        env.reset(seed=seed)
        while not game.is_over:
            cell = demine.player("single-point")(game.position)
            game.open(cell)
            seen, _, terminated, _, info = copy.deepcopy(env).step(cell)
            env.step(cell)
            assert_same(observation(game.position), seen)
            assert (terminated, info["is_success"]) == (game.is_over, game.status == "won")


def test_no_guess_labels_are_only_what_is_proven():
    env = MinesweeperEnv("beginner", mode="no-guess", probabilities=True)
    env.reset(seed=3)
    info, analysis = env.step(0)[4], demine.analyze(env.position)
    assert set(np.flatnonzero(info["probabilities"] == 1)) == set(analysis.mines)
    assert np.isnan(info["probabilities"]).sum() == info["action_mask"].sum() - len(
        analysis.mines | analysis.safe
    )
    assert not info["exact"]


def test_an_observation_has_gaps_and_no_flags():
    position = demine.Position(RING, [1, *[None] * 9], flags=[2], known_mines=[1])
    assert observation(position).tolist() == [[1, -3, -1, -1], [-1, -2, -2, -1], [-1] * 4]
    for wrong in demine.Position(RING, [None] * 10, blank=[0]), [position]:
        with pytest.raises(demine.errors.InvalidPositionError):
            observation(wrong)

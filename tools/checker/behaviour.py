"""Compares what two programs do, by running every entry of both on the same seeds."""

from dataclasses import replace
from enum import Enum, auto

from dxil_nb.ir.module import IrModule
from dxil_nb.ir.printer import print_module

from . import rounding
from .allowances import Allowances
from .errors import StepLimitError, UnsupportedError
from .handle_uses import handle_difference
from .inputs import Inputs, Landmarks
from .interpreter import Interpreter
from .naming import Naming
from .program import UNBOUND, Program
from .rounding import Explanation
from .run import Conditions
from .trace import Difference, Trace, differences, precision_difference

# An entry gets the fewest seeds whatever they cost. While it is within its budget of steps
# it gets the usual number, and up to the most while some block has run on too few.
_FEWEST_SEEDS, _USUAL_SEEDS, _MOST_SEEDS = 4, 12, 60
_SEEDS_PER_BLOCK = 3
_STEP_BUDGET = 10_000
_FIRST_STEP_LIMIT = 300_000
_LEAST_STEP_LIMIT = 5_000
_LONGER_THAN_SEEN = 10
# An output that needs this much more than a reference that ended is taken to loop for ever.
_RUNAWAY_STEPS, _SLOWER_THAN_REFERENCE = 30_000, 20


class _Outcome(Enum):
    SAME = auto()
    DIFFERENT = auto()
    INCONCLUSIVE = auto()


type _Judgement = tuple[_Outcome, str]


def compare_behaviour(reference: Program, output: Program, allowances: Allowances) -> str | None:
    """The first difference in what the programs do. What cannot be compared counts as one."""
    return _Comparison(reference, output, allowances).compare()


def same_behaviour(before: object, after: object) -> None:
    """Asserts that a pass kept what every entry point and export does.

    Each side is an `IrModule`, or anything that prints as LLVM text. Resources that had no
    register before are matched by name.
    """
    reference, output = (
        Program(print_module(each) if isinstance(each, IrModule) else str(each)) for each in (before, after)
    )
    assert reference.runnable, "the module has no entry point or export to run"
    floating = frozenset(each.name for each in reference.resources if each.lower_bound == UNBOUND)
    difference = compare_behaviour(reference, output, Allowances(floating=floating))
    assert difference is None, difference


class _Comparison:
    def __init__(self, reference: Program, output: Program, allowances: Allowances) -> None:
        self._reference, self._output = Interpreter(reference), Interpreter(output)
        self._naming = Naming.between(reference, output, allowances)
        self._allowances = allowances
        self._landmarks = Landmarks.of(reference.module)

    def compare(self) -> str | None:
        names = self._reference.program.runnable
        if missing := sorted(names.keys() - self._output.program.runnable.keys()):
            return f"{missing[0]!r} is not in the output"
        return next(filter(None, map(self._compare_entry, names)), None)

    def _rare_blocks(self) -> int:
        return sum(count < _SEEDS_PER_BLOCK for count in self._reference.visits())

    def _compare_entry(self, name: str) -> str | None:
        spent, longest, agreeing, reason = 0, 0, 0, ""
        rare_elsewhere = self._rare_blocks()
        for seed in range(_MOST_SEEDS):
            if agreeing and seed >= _FEWEST_SEEDS and spent > _STEP_BUDGET:
                break
            if agreeing >= _USUAL_SEEDS and self._rare_blocks() <= rare_elsewhere:
                break
            inputs = Inputs(seed, self._landmarks)
            conditions = Conditions(inputs, self._naming, True, _step_limit(seed, longest))
            calls = self._calls(name, inputs)
            expected = self._reference.execute(calls, conditions)
            outcome, reason = self._judge(calls, conditions, expected)
            spent += expected.steps
            if outcome is _Outcome.DIFFERENT:
                subject = " then ".join(map(repr, calls))
                return f"{subject}, seed {seed}: {reason}"
            if outcome is _Outcome.SAME:
                agreeing, longest = agreeing + 1, max(longest, expected.steps)
        return None if agreeing else f"{name!r}: every seed is inconclusive: {reason}"

    def _calls(self, name: str, inputs: Inputs) -> list[str]:
        """On some seeds a second export follows, to see what the first left in globals."""
        exports = list(self._reference.program.exports)
        if name in exports and inputs.seed % 3 == 2:
            return [name, exports[inputs.draw(name) % len(exports)]]
        return [name]

    def _judge(self, calls: list[str], conditions: Conditions, expected: Trace) -> _Judgement:
        try:
            actual = self._output.execute(calls, _for_output(conditions, expected))
        except UnsupportedError as error:
            if expected.stopped:
                return _Outcome.INCONCLUSIVE, f"the reference {expected.stopped}"
            return _Outcome.DIFFERENT, f"unchecked, as only the output has: {error}"
        if found := list(differences(expected, actual)):
            misfed = expected.read_invalid_boolean or actual.read_invalid_boolean
            if misfed and not conditions.boolean_memory:
                conditions = replace(conditions, boolean_memory=True)
                return self._judge(calls, conditions, self._reference.execute(calls, conditions))
            if judgement := self._weigh(found, calls, conditions, expected, actual):
                return judgement
        if expected.stopped:
            return _Outcome.INCONCLUSIVE, f"the reference {expected.stopped}"
        if actual.stopped:
            return self._judge_stop(calls, conditions, actual.stopped)
        difference = handle_difference(expected, actual, self._allowances)
        if not (difference or self._allowances.direct_compile):
            difference = precision_difference(expected, actual)
        return (_Outcome.DIFFERENT, difference) if difference else (_Outcome.SAME, "")

    def _weigh(
        self,
        found: list[Difference],
        calls: list[str],
        conditions: Conditions,
        expected: Trace,
        actual: Trace,
    ) -> _Judgement | None:
        """None if the differences are all slight and due to rounding."""
        references = _noisy_runs(self._reference, calls, conditions)
        outputs = _noisy_runs(self._output, calls, _for_output(conditions, expected))
        judgement = None
        for difference in found:
            explanation = rounding.explain(difference, expected, actual, references, outputs)
            if explanation is Explanation.NONE:
                cause = handle_difference(expected, actual, self._allowances)
                return _Outcome.DIFFERENT, cause or difference.description
            if explanation is Explanation.UNSTABLE:
                judgement = _Outcome.INCONCLUSIVE, f"rounding may explain: {difference.description}"
        return judgement

    def _judge_stop(self, calls: list[str], conditions: Conditions, stop: Exception) -> _Judgement:
        """The reference ran to its end and the output did not."""
        long_loop = isinstance(stop, StepLimitError) and conditions.inputs.is_wide
        if long_loop or any(run.stopped for run in _noisy_runs(self._reference, calls, conditions)):
            return _Outcome.INCONCLUSIVE, f"the output {stop}"
        return _Outcome.DIFFERENT, f"the output {stop}; the reference ends normally"


def _step_limit(seed: int, longest_finished_run: int) -> int:
    """Generous until some run has shown how long the reference takes."""
    if not longest_finished_run:
        return _FIRST_STEP_LIMIT >> min(seed, 4)
    return min(max(_LEAST_STEP_LIMIT, _LONGER_THAN_SEEN * longest_finished_run), _FIRST_STEP_LIMIT)


def _for_output(conditions: Conditions, expected: Trace) -> Conditions:
    limit = _RUNAWAY_STEPS + _SLOWER_THAN_REFERENCE * expected.steps
    if expected.stopped:
        limit = min(limit, conditions.step_limit)
    return replace(conditions, is_reference=False, step_limit=limit)


def _noisy_runs(interpreter: Interpreter, calls: list[str], conditions: Conditions) -> list[Trace]:
    seeds = range(rounding.NOISY_RUNS)
    return [interpreter.execute(calls, replace(conditions, noise_seed=seed)) for seed in seeds]

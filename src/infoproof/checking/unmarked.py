"""Judge the claims of an unmarked document, each in the base that its neighbours use."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from infoproof.checking.candidates import Candidate, candidates, is_measured, skip
from infoproof.checking.context import Context, Value
from infoproof.checking.doubts import doubt_about
from infoproof.checking.outcomes import Judged, Outcome, Settings, Skipped, Tick
from infoproof.checking.rereading import other_readings
from infoproof.judging import Judgement, Verdict
from infoproof.readers.cues import Cue
from infoproof.readers.formulas import Finding
from infoproof.terms import Call, Information, InputError, Phrase, Problem, free_names, phrase, walk
from infoproof.terms.heads import MEASURES, UNITS

_UNITLESS = ("gini", "TV", "perplexity", "huffman_length", "shannon_length", "kraft", "gain_ratio")
_UNIT_CUES = {"bits": Cue.BITS, "nats": Cue.NATS, "dits": Cue.DITS}


@dataclass
class _Trial:
    """A claim whose names are read, and its judgement in each base that was tried."""

    candidate: Candidate
    problem: Problem
    judgements: dict[str, Judgement] = field(default_factory=dict)

    @property
    def holds(self) -> list[str]:
        return [unit for unit, judgement in self.judgements.items() if judgement.verdict.accepted]

    @property
    def needs_base(self) -> bool:
        terms = (term for side in self.problem.claim.sides for term in walk(side))
        return self.problem.claim.unit is None and any(map(_has_base, terms))


def _has_base(term: object) -> bool:
    if isinstance(term, Call):
        return (term.head in MEASURES and term.head not in _UNITLESS) or (term.head == "log" and len(term.args) == 1)
    return isinstance(term, Information)


def _readings(candidate: Candidate) -> list[dict[str, Value]]:
    """The values that a claim may mean, the likelier first: they may follow it, as in "H(p) = 0 for p = (1, 0)"."""
    setting = candidate.setting
    if candidate.general or not setting.later:
        return [{} if candidate.general else setting.values]
    before, after = setting.later | setting.values, setting.values | setting.later
    return [before, after] if setting.has_fresh_value else [after, before]


def check_formulas(found: Sequence[Finding], settings: Settings, tick: Tick) -> Iterator[Outcome]:
    examiner = _Examiner(settings)
    trials: list[_Trial] = []
    for setting in list(Context().settings(found)):
        for candidate in candidates(setting):
            if isinstance(trial := examiner.open(candidate) if isinstance(candidate, Candidate) else candidate, _Trial):
                trials.append(trial)
            else:
                yield trial
        tick()
    votes = _Votes(trials)
    for trial in trials:
        yield examiner.close(trial, *votes.base(trial, settings.unit))


class _Votes:
    """A claim that holds in some bases but not in all votes for them, in its paragraph, example and document."""

    def __init__(self, trials: Sequence[_Trial]) -> None:
        self._counts: defaultdict[object, Counter[str]] = defaultdict(Counter)
        self._stated = Counter(trial.problem.claim.unit for trial in trials)
        for trial in trials:
            if trial.needs_base and not trial.candidate.general and len(trial.holds) == 1:
                setting = trial.candidate.setting
                for scope in (setting.formula.paragraph, setting.example, None):
                    self._counts[scope].update(trial.holds)

    def base(self, trial: _Trial, option: str | None) -> tuple[str, Phrase | None]:
        if not trial.needs_base or len(trial.holds) > 1 or trial.candidate.general:
            return option or next(iter(trial.holds), "bits"), None
        if option:
            return option, phrase("check.base_option", unit=option)
        setting = trial.candidate.setting
        sentence = setting.formula.sentence
        paragraph = self._counts[setting.formula.paragraph]
        for unit in trial.holds:
            if _UNIT_CUES[unit] in sentence.cues | sentence.heading_cues:
                return unit, phrase("check.base_text", unit=unit)
            if paragraph[unit] > max(1, paragraph.total() / 2):
                return unit, phrase("check.base_example", unit=unit)
        example, document = self._counts[setting.example], self._counts[None]
        unit = max(UNITS, key=lambda u: (example[u], document[u], u in trial.holds, self._stated[u]))
        basis = "example" if example[unit] else "document" if document[unit] else "default"
        return unit, phrase(f"check.base_{basis}", unit=unit)


class _Examiner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._likely = ["bits", "nats"]

    def _judge(self, problem: Problem, *, remarks: bool = True) -> Judgement:
        return self._settings.judge(problem, early_rounding=True, remarks=remarks)

    def open(self, candidate: Candidate) -> _Trial | Skipped:
        """Find the bases in which a claim holds. A formula that earlier values do not fit may be general."""
        trials = []
        try:
            for values in _readings(candidate):
                trials.append(trial := _Trial(candidate, candidate.problem(values)))
                self._try_bases(trial)
                if trial.holds:
                    return trial
        except InputError as error:
            if len(trials) > 1:
                return trials[0]
            if not candidate.general and all(free_names(side) and is_measured(side) for side in candidate.claim.sides):
                return self.open(replace(candidate, general=True))
            return skip(candidate.setting, phrase("check.unread", why=error.message))
        return trials[0]

    def _try_bases(self, trial: _Trial) -> None:
        """The base that held last goes first. Only that first judgement is worked out in full."""
        general = trial.candidate.general
        if self._settings.unit or not trial.needs_base:
            units = [self._settings.unit or "bits"]
        else:
            units = ["bits", "nats"] if general else [*self._likely, "dits"]
        for tried, unit in enumerate(units):
            # What holds in bits or in nats does not hold in dits, unless it holds in any base.
            if unit == "dits" and trial.holds:
                break
            trial.judgements[unit] = self._judge(replace(trial.problem, unit=unit), remarks=not tried)
            if general and trial.judgements[unit].verdict is not Verdict.REFUTED:
                break
        if trial.holds == self._likely[1:] and not general:
            self._likely.reverse()

    def close(self, trial: _Trial, unit: str, basis: Phrase | None) -> Outcome:
        candidate, place = trial.candidate, trial.candidate.setting.formula.place
        try:
            first_unit, judgement = next(iter(trial.judgements.items()))
            if unit != first_unit:
                judgement = self._judge(replace(trial.problem, unit=unit))
            if judgement.verdict.accepted:
                return Judged(place, judgement, basis)
            if doubt := doubt_about(candidate, judgement) or self._reread(candidate, judgement.problem):
                return skip(candidate.setting, doubt)
            if not candidate.general and all(map(free_names, candidate.claim.sides)):
                return self._in_general(candidate, judgement, basis)
        except InputError as error:
            return skip(candidate.setting, phrase("check.unread", why=error.message))
        return Judged(place, judgement, basis)

    def _reread(self, candidate: Candidate, problem: Problem) -> Phrase | None:
        for reason, other in other_readings(problem, candidate.setting):
            with suppress(InputError):
                if not candidate.general and self._judge(other, remarks=False).verdict.accepted:
                    return reason
        return None

    def _in_general(self, candidate: Candidate, judgement: Judgement, basis: Phrase | None) -> Outcome:
        """A formula with names on both sides fails for earlier values. That alone never refutes it."""
        setting = candidate.setting
        if not all(map(is_measured, candidate.claim.sides)):
            return skip(setting, phrase("check.free_names"))
        nearby = all(value.source.example == setting.formula.example for value in setting.values.values())
        general = replace(candidate, general=True)
        if not isinstance(trial := self.open(general), _Trial):
            return trial
        outcome = self.close(trial, self._settings.unit or next(iter(trial.holds), "bits"), None)
        cues = setting.formula.sentence.cues | setting.formula.sentence.heading_cues
        compares = judgement.link is not None and judgement.link.relations[0] in ("<", ">", "<=", ">=")
        if isinstance(outcome, Skipped) and nearby and compares and not cues & (Cue.CONDITION | Cue.CHANGED):
            return Judged(setting.formula.place, judgement, basis)
        return outcome

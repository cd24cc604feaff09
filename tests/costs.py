"""Which tests are costly. Each entry is a folder, a file or a test function, by its place under `tests`."""

from collections import Counter
from pathlib import Path

TESTS = Path(__file__).parent

# Beside the tests that use `report`, these check the four papers. On its worker they find the proofs in its cache.
PAPERS = {
    "derivations",
    "formulas/test_formulas.py::test_the_formulas_have_not_drifted",
}

# These prove standard lemmas in the process of the tests. On one worker, each lemma is proved once.
LEMMAS = {f"search/test_{name}.py" for name in ("general_steps", "tails", "conditioning", "matrices", "information")}

SLOW = {
    "api/test_chernoff.py::test_a_simpler_form_is_proved_and_inverted_and_a_tighter_one_is_not",
    "cli/regret/test_design_files.py::test_short_decimals_mean_the_same_in_every_type",
    "cli/regret/test_regret_command.py::test_a_cluster_gives_the_same_results_though_a_worker_is_killed",
    "cli/regret/test_sweep_files.py::test_a_sweep_that_loses_its_scheduler_keeps_what_it_has",
    "cli/test_environments.py",
    "cli/test_interruptions.py",
    "geometry/test_geometry_bodies.py::test_it_runs_without_sympy_or_a_place_for_compiled_code",
    "geometry/test_geometry_exploration.py::test_a_picture_is_the_same_each_time",
    "geometry/test_geometry_exploration.py::test_the_trials_keep_the_lemmas_bounds_and_reach_the_sharp_ones",
    "output/test_browser.py",
    "output/test_report.py::test_a_failed_run_leaves_the_last_report_whole",
    "output/test_report.py::test_a_script_gives_the_same_report_however_it_is_run",
    "output/test_report.py::test_every_function_every_status_and_large_formulas_compile",
    "output/test_report_files.py",
    "output/test_review_page.py",
    "pytest_plugin/test_ci.py::test_a_new_user_installs_the_wheel_starts_a_project_and_breaks_a_constant",
    "pytest_plugin/test_ci.py::test_the_plugin_leaves_the_files_of_other_programs_alone",
    "pytest_plugin/test_ci.py::test_the_plugin_reports_each_claim_once_from_several_workers",
    "rates/test_rates_convex.py::test_a_million_rounds",
    "rates/test_rates_experiments.py::test_compiled_code_is_cached_elsewhere_if_the_package_cannot_be_written",
    "reading/latex/test_latex_round_trip.py",
    "refereeing/test_marks.py",
    "refereeing/test_methods.py::test_every_step_of_a_paper_is_proved",
    "refereeing/test_methods.py::test_nine_steps_in_ten_are_proved_in_a_paper_on_chance",
    "regret/test_regret.py::test_compiled_code_is_renewed_when_a_file_that_it_uses_changes",
    "regret/test_regret_chambers.py::test_the_phase_transition_is_drawn_from_computed_slopes",
    "regret/test_regret_estimator.py",
    "runtime/test_cache.py::test_a_process_with_another_hash_seed_finds_the_same_entries",
    "runtime/test_parallel.py",
    "runtime/test_worker.py",
    "search/test_conditions_allow.py::test_every_view_says_when_no_instance_was_found",
    "search/test_long_claims.py",
    "search/test_orders.py::test_a_proof_replays_and_holds_the_inequality_under_the_claims_own_conditions",
    "search/test_orders.py::test_the_bandit_regret_follows_from_its_parts_if_the_dimension_is_at_most_the_horizon",
    "search/test_orders.py::test_the_number_of_levels_with_its_real_constants",
    "search/test_orders.py::test_without_that_condition_the_constant_hides_the_dimension",
    "test_docs.py::test_the_examples_of_a_page",
    "test_soundness.py",
    "trusted/analysis/test_hypotheses.py",
    "trusted/analysis/test_properties.py",
    "trusted/kernel/test_general_verdicts.py",
    "trusted/kernel/test_rules_laplace.py::test_laplace_estimate",
    "verification/test_stored.py::test_the_certificates_of_a_release_replay",
    "verification/test_stored.py::test_the_claim_file_of_a_release_has_the_statuses_that_it_had",
}

# Here the first case of each test is quick, and so is one in every `STRIDE` after it. The others are slow.
STRIDE = 20
SAMPLED = {
    "api",
    "geometry",
    "regret",
    "search",
    "trusted/analysis/test_function_records.py",
    "trusted/analysis/test_remainders.py",
    "trusted/kernel/test_general_semantics.py",
    "trusted/kernel/test_known_answers.py",
    "trusted/kernel/test_mellin_entries.py",
    "trusted/language/test_definitions.py",
    "trusted/language/test_vocabulary_claims.py",
}


def places_of(item):
    """The entries that would cover a test: its function, its file and the folders above that."""
    file = item.path.relative_to(TESTS)
    return {f"{file.as_posix()}::{item.originalname}", *(path.as_posix() for path in (file, *file.parents))}


def checks_the_papers(item):
    return "report" in item.fixturenames or bool(places_of(item) & PAPERS)


def group_of(item):
    return "papers" if checks_the_papers(item) else "lemmas" if places_of(item) & LEMMAS else item.path.stem


def slow_among(items):
    cases = Counter()
    for item in items:
        places = frozenset(places_of(item))
        if checks_the_papers(item) or places & SLOW or (places & SAMPLED and cases[places] % STRIDE):
            yield item
        cases[places] += 1

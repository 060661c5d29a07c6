#pragma once

#include "export/rehearsal.h"
#include "store/store.h"

namespace mlassay {

/// What is needed to write the tests of one target.
struct WriterSetup {
    const Workspace& workspace;
    Worker& worker;
    const Target& target;
};

// Each gives tests that it has seen fail, or pass, as they should. Each throws `LeftOut`, and what `Subject::load`
// does.

/// For a finding with a case. `finding` becomes what that case gives now.
TestFile failure_test(const WriterSetup& setup, const StoredFinding& stored, Finding& finding);

/// For a finding about all of a service's answers.
TestFile decision_test(const WriterSetup& setup, const StoredFinding& stored, const Finding& finding);

/// For a target's stored examples. `lost` counts those that no test came of.
TestFile passing_tests(const WriterSetup& setup, const StoredFinding& examples, std::size_t& lost);

/// With one test that has no body yet.
TestFile start_file(const WriterSetup& setup, const Finding& finding);

/// Has the test replay the case file, and gives the expression for its path.
std::string add_case(TestFunction& test, const std::string& name, Json case_file, std::string_view function = "replay");

/// The call and the answers of one run, as comments.
std::vector<std::string> story_of(const Json& run);

}  // namespace mlassay

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/place.h"

namespace mlassay {

/// What an exported test of a finding asserts.
enum class ExportedAs : std::uint8_t {
    same_exception,  // a plain call, which fails as the program did
    checked_call,    // a plain call under a check, which raises the kind's `raises`
    replay,          // only the runner can see it, so the case is replayed
    branch,          // an answer takes the branch that the fix gives it
    recall,          // enough realistic inputs take the branch
    threshold,       // positive and negative texts part ways
    request_count,
    nothing,
};

struct FindingKind {
    std::string_view name;
    Severity severity;  // where nothing casts doubt on it: see `assess`
    std::string_view page;
    ExportedAs exported_as;
    std::string_view raises;
    bool follows_call = false;  // the call took its input and returned, so a guessed input was a fit one
};

constexpr FindingKind kCrash{"crash", Severity::error, "crash.md", ExportedAs::same_exception};
constexpr FindingKind kHang{"hang", Severity::error, "hang.md", ExportedAs::checked_call, "TookTooLong"};
constexpr FindingKind kPostcondition{"postcondition",          Severity::error,  "postcondition.md",
                                     ExportedAs::checked_call, "AssertionError", true};
constexpr FindingKind kNonFinite{"non-finite", Severity::error, "non-finite.md", ExportedAs::checked_call, "NotFinite"};
constexpr FindingKind kSilentBroadcast{"silent-broadcast", Severity::warning, "silent-broadcast.md",
                                       ExportedAs::replay};

/// Of a relation, whose page has its name.
constexpr FindingKind relation_kind(std::string_view page) {
    return {page.substr(0, page.find('.')), Severity::warning, page, ExportedAs::replay, "", true};
}
constexpr FindingKind kRandomInEval = relation_kind("random-in-eval.md");
constexpr FindingKind kBatchLeak = relation_kind("batch-leak.md");
constexpr FindingKind kFutureLeak = relation_kind("future-leak.md");
constexpr FindingKind kMaskLeak = relation_kind("mask-leak.md");
constexpr FindingKind kUnregisteredParameter = relation_kind("unregistered-parameter.md");
constexpr FindingKind kUnusedParameter = relation_kind("unused-parameter.md");
constexpr FindingKind kInputChanged = relation_kind("input-changed.md");
constexpr FindingKind kReloadMismatch = relation_kind("reload-mismatch.md");
constexpr FindingKind kShapeMismatch = relation_kind("shape-mismatch.md");
constexpr FindingKind kCacheMismatch = relation_kind("cache-mismatch.md");
constexpr FindingKind kBrokenStep = relation_kind("broken-step.md");

constexpr FindingKind kDeadBranch{"dead-branch", Severity::error, "dead-branch.md", ExportedAs::branch};
constexpr FindingKind kUnknownLabel{"unknown-label", Severity::warning, "unknown-label.md", ExportedAs::branch};
constexpr FindingKind kLowRecall{"low-recall", Severity::error, "low-recall.md", ExportedAs::recall};
constexpr FindingKind kPoorThreshold{"poor-threshold", Severity::warning, "poor-threshold.md", ExportedAs::threshold};
constexpr FindingKind kWastefulCall{"wasteful-call", Severity::note, "wasteful-call.md", ExportedAs::request_count};

constexpr FindingKind kRejectedRequest{"rejected-request", Severity::error, "rejected-request.md", ExportedAs::replay};
constexpr FindingKind kLooseVerdict{"loose-verdict", Severity::warning, "loose-verdict.md", ExportedAs::nothing};
constexpr FindingKind kSwallowedError{"swallowed-error", Severity::warning, "swallowed-error.md", ExportedAs::nothing};
constexpr FindingKind kUnboundedCalls{"unbounded-calls", Severity::warning, "unbounded-calls.md", ExportedAs::nothing};
constexpr FindingKind kUncheckedTruncation{"unchecked-truncation", Severity::note, "unchecked-truncation.md",
                                           ExportedAs::nothing};

inline constexpr std::array kFindingKinds{kBatchLeak,
                                          kBrokenStep,
                                          kCacheMismatch,
                                          kCrash,
                                          kDeadBranch,
                                          kFutureLeak,
                                          kHang,
                                          kInputChanged,
                                          kLooseVerdict,
                                          kLowRecall,
                                          kMaskLeak,
                                          kNonFinite,
                                          kPoorThreshold,
                                          kPostcondition,
                                          kRandomInEval,
                                          kRejectedRequest,
                                          kReloadMismatch,
                                          kShapeMismatch,
                                          kSilentBroadcast,
                                          kSwallowedError,
                                          kUnboundedCalls,
                                          kUncheckedTruncation,
                                          kUnknownLabel,
                                          kUnregisteredParameter,
                                          kUnusedParameter,
                                          kWastefulCall};

/// Throws `Error` for a name that is no kind's.
const FindingKind& kind_named(std::string_view name);

}  // namespace mlassay

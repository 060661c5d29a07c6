#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "judge/kinds/table.h"

namespace mlassay {

/// Something that every model should pass. Its code is in `runner/relations/`.
struct Check {
    enum class Form : std::uint8_t {
        relation,  // it compares runs of its own, after the case's call
        values,    // it changes the values of the case's tensors, and looks for NaN
        label,     // it gives a label that the code says it takes, and looks for a crash
        layout,    // it changes how they lie in memory, and looks for a crash
    };
    enum class Turn : std::uint8_t {
        each_option,  // it is cheap, and an option may be all that it takes
        new_code,     // on the example, and on an option that reaches new branches
        last,         // likewise, after the search: it may spoil the program's caches, or find what drawing does
        always,       // the runner watches for it in every case
    };

    std::string_view name;
    Turn turn;
    std::string_view wording;  // of a relation, the start of a finding's title; otherwise what the input is like
    Form form = Form::relation;
    bool breaks_annotations = false;  // its call is outside what an annotation declares
};

inline constexpr std::array kChecks{
    Check{kInputChanged.name, Check::Turn::each_option, "the caller's input is changed"},
    Check{kRandomInEval.name, Check::Turn::each_option, "dropout in evaluation"},
    Check{kBatchLeak.name, Check::Turn::each_option, "samples of a batch leak into each other"},
    Check{kFutureLeak.name, Check::Turn::each_option, "steps see the future"},
    Check{kMaskLeak.name, Check::Turn::each_option, "a mask that doesn't hold"},
    Check{kUnregisteredParameter.name, Check::Turn::new_code, "weights that the model doesn't own"},
    Check{kUnusedParameter.name, Check::Turn::new_code, "weights that are never trained"},
    Check{kReloadMismatch.name, Check::Turn::new_code, "saving and loading is not the same model"},
    Check{kShapeMismatch.name, Check::Turn::new_code, "a declared shape that is not the real one"},
    Check{kCacheMismatch.name, Check::Turn::new_code, "the cache changes the result"},
    Check{kBrokenStep.name, Check::Turn::always, "a broken training step"},
    Check{kUnboundedCalls.name, Check::Turn::always, "a request is tried again without end"},
    Check{"steered", Check::Turn::last, ""},
    Check{"half-precision", Check::Turn::last, "", Check::Form::relation, true},
    Check{"other-device", Check::Turn::last, "", Check::Form::relation, true},
    Check{"more-axes", Check::Turn::new_code, "", Check::Form::relation, true},
    Check{"strided", Check::Turn::new_code, "on a strided input", Check::Form::layout, true},
    Check{"channels-last", Check::Turn::new_code, "on a channels-last input", Check::Form::layout, true},
    Check{"identical-pair", Check::Turn::new_code, "for two identical inputs", Check::Form::values, true},
    Check{"opposite-pair", Check::Turn::new_code, "for two opposite inputs", Check::Form::values, true},
    Check{"saturated-logits", Check::Turn::each_option, "for saturated logits", Check::Form::values, true},
    Check{"absent-class", Check::Turn::new_code, "where a class is absent", Check::Form::values, true},
    Check{"one-ignored", Check::Turn::new_code, "where a label is `ignore_index`", Check::Form::label, true},
    Check{"all-ignored", Check::Turn::new_code, "where every label is ignored", Check::Form::values, true},
};

/// Null for a name that is no check's.
const Check* check_named(std::string_view name);

}  // namespace mlassay

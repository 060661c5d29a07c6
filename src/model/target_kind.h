#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace mlassay {

enum class TargetKind : std::uint8_t { plain, annotated, network, caller, annotated_caller, network_caller, script };

/// Where a kind of target gets its arguments.
enum class ArgumentOrigin : std::uint8_t {
    code,         // it needs none, or they are read off its hints and their use
    annotations,  // the user has said what is valid
    learning,     // guesses are run until one passes
    defaults,     // it is a training script, which runs once as it is
};

struct TargetTraits {
    TargetKind kind;
    ArgumentOrigin arguments;
    bool has_world;   // it is part of a program that calls a service, so it gets stubs, media and devices
    bool may_refuse;  // mlassay chose its inputs, so its own `raise` may rightly turn them down
};

inline constexpr std::array kTargetKinds{
    TargetTraits{TargetKind::plain, ArgumentOrigin::code, false, false},
    TargetTraits{TargetKind::annotated, ArgumentOrigin::annotations, false, false},
    TargetTraits{TargetKind::network, ArgumentOrigin::learning, false, true},
    TargetTraits{TargetKind::caller, ArgumentOrigin::code, true, true},
    TargetTraits{TargetKind::annotated_caller, ArgumentOrigin::annotations, true, false},
    TargetTraits{TargetKind::network_caller, ArgumentOrigin::learning, true, true},
    TargetTraits{TargetKind::script, ArgumentOrigin::defaults, false, true},
};

constexpr const TargetTraits& traits_of(TargetKind kind) {
    return *std::ranges::find(kTargetKinds, kind, &TargetTraits::kind);
}

constexpr TargetKind target_kind(ArgumentOrigin arguments, bool has_world) {
    const auto fits = [&](const TargetTraits& one) { return one.arguments == arguments && one.has_world == has_world; };
    return std::ranges::find_if(kTargetKinds, fits)->kind;
}

}  // namespace mlassay

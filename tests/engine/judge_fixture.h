#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/evidence.h"

namespace mlassay {

inline Place failing_line() { return {"app.py", 7}; }

/// The trace of an exception at `failing_line()`. Its own class comes first.
inline Trace raising(std::vector<std::string> classes, std::string message = "", int error_number = 0) {
    return {.ending = Ending::raised,
            .stage = Stage::call,
            .frames = {{failing_line(), "work"}},
            .exceptions = {{std::move(classes), std::move(message), error_number}}};
}

template <typename Change>
Trace changed(Trace trace, Change change) {
    change(trace);
    return trace;
}

inline Trace on_none() {
    return changed(raising({"AttributeError"}), [](Trace& trace) { trace.involves_none = true; });
}

inline Trace own_raise() {
    return changed(raising({"ValueError"}), [](Trace& trace) { trace.deliberate = true; });
}

/// A target in a project without files, so that only the trace speaks.
class Courtroom {
public:
    explicit Courtroom(TargetKind kind) {
        target_.name = "app.py::work";
        target_.module.file = failing_line().file;
        target_.qualified_name = "work";
        target_.kind = kind;
    }

    Evidence evidence(const Trace& trace, bool was_answered = false) {
        return {index_, source_, target_, signature_, clients_, trace, was_answered};
    }

private:
    ProjectFiles files_{"/nonexistent", 1};
    Index index_{files_, {}, [](const std::vector<std::string>&) { return std::vector<Outline>(); }};
    SourceCache source_;
    Target target_;
    Signature signature_;
    std::set<std::string> clients_{"openai"};
};

}  // namespace mlassay

#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// What a chain may stand for: something of a library's, or a function of the project.
struct Origin {
    std::string chain;  // spelled from the library's package: `ultralytics.YOLO().predict`
    Symbol function;
};

/// Follows a chain back through assignments, returns, type hints and imports. It is for one thread.
class Origins {
public:
    explicit Origins(const Index& index) : index_(index) {}

    /// Of a chain that stands at this line. Empty where nothing is known.
    std::vector<Origin> of(const Outline& file, int line, const std::string& chain);

    /// As `Outline::function_at`, for asking often.
    const Function& function_at(const Outline& file, int line);

private:
    void follow(const Outline& file, const Function& scope, const std::string& chain);
    void follow_name(const Outline& file, const std::string& chain);
    void follow_function(const Symbol& function, const std::string& rest);
    void follow_instance(const Symbol& type, const std::string& rest);
    /// Whether `target` has a binding on a line that is admitted.
    template <typename Admits>
    bool follow_bindings(const Outline& file, std::string_view target, const std::string& rest, Admits admits);

    const Index& index_;
    std::unordered_map<const Outline*, std::vector<const Function*>> functions_by_line_;
    std::vector<Origin> found_;
    std::vector<const Binding*> followed_;
};

}  // namespace mlassay

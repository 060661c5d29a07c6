#pragma once

#include <map>
#include <set>
#include <unordered_set>

#include "scan/reach.h"
#include "services/catalogue.h"

namespace mlassay {

/// The longest part of a call's `path` that a program must spell out.
std::string address_part(const ServiceCall& call);

/// Tells which calls of some services a piece of code names. What each function says of them is worked out once.
class CallRecogniser {
public:
    CallRecogniser(CallGraph& graph, std::vector<const Service*> services);

    /// Without those that the project's own functions stand for.
    const std::vector<std::string>& calls_in(const Reach& reach);

    /// Something in the code that the catalogue has a word for.
    struct Clue {
        enum class Kind : std::uint8_t { reference, library_name, text };

        Kind kind = Kind::text;
        std::string text;

        auto operator<=>(const Clue&) const = default;
    };
    using Clues = std::vector<const Clue*>;

private:
    struct Notes {
        bool has_names = false;
        bool has_texts = false;
        bool has_setters = false;
        Clues names;
        Clues texts;
        Clues of_setters;
    };

    void add_words(const ServiceCall& call);
    Notes& notes_on(const Code& code);
    const Clues& names_in(const Code& function);
    const Clues& texts_in(const Code& code);
    const Clues& clues_of_setters(const Code& function);
    Clues clues_in(const Reach& reach);
    void add_names(const Code& code, std::vector<const Code*>& seen, Clues& clues);
    const Clue* clue(Clue::Kind kind, const std::string& text);

    CallGraph& graph_;
    std::vector<const Service*> services_;
    bool has_makers_ = false;
    std::unordered_set<std::string> words_;
    std::set<std::string> library_names_;
    std::set<std::string> addresses_;
    std::set<std::string> rest_methods_;
    std::set<Clue> clues_;
    std::deque<Notes> notes_;  // by a code's number
    std::map<std::pair<Clues, Clues>, std::vector<std::string>> calls_;
};

}  // namespace mlassay

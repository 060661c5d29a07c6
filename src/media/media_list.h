#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// A row of a list of labelled inputs. It has a text, a file or a problem.
struct ListedInput {
    int line = 0;
    std::string label;
    std::string text;
    std::string file;
    std::string problem;
};

/// Reads CSV, TSV or JSON Lines. Throws `Error`, which says what the content is if it is none of them.
std::vector<ListedInput> read_media_list(std::string_view bytes);

}  // namespace mlassay

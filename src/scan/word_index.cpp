#include "scan/word_index.h"

#include "base/text.h"
#include "scan/folder_search.h"
#include "scan/index.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

// A larger page or table is data.
constexpr std::uintmax_t kLargestDocument = 300'000;

std::uint32_t short_digest(std::string_view word) { return static_cast<std::uint32_t>(digest(word)); }

std::vector<std::uint32_t> digests_in(std::string_view text) {
    const auto is_letter = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter < 0;
    };
    std::vector<std::uint32_t> digests;
    std::string earlier;
    std::size_t end_of_bases = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (at < text.size() && is_letter(text[at])) ++at;
        if (at == start) continue;
        std::string word(text.substr(start, at - start));
        digests.push_back(short_digest(word));
        if (start < end_of_bases) digests.push_back(short_digest("(" + word));
        if (earlier == "class") {
            digests.push_back(short_digest("class " + word));
            end_of_bases = text.substr(at).starts_with('(') ? text.find(')', at) : 0;
        }
        if (start > 1 && text[start - 1] == '-' && is_letter(text[start - 2]))
            digests.push_back(short_digest(word.insert(0, earlier + "_")));
        earlier = std::move(word);
    }
    std::ranges::sort(digests);
    digests.erase(std::ranges::unique(digests).begin(), digests.end());
    digests.shrink_to_fit();
    return digests;
}

}  // namespace

WordIndex::WordIndex(ProjectFiles& project) : project_(project) {
    FolderSearch found = search_folder(project.root(), "");
    std::erase_if(found.documents, [&](const std::string& file) {
        std::error_code gone;
        return fs::file_size(project.root() / file, gone) > kLargestDocument;
    });
    for (const std::vector<std::string>* files : {&found.documents, &found.sources}) {
        for (const std::string& file : *files) {
            words_[file] = digests_in(project.read(file).bytes);
            if (is_settings_file(file) || (is_source_file(file) && has_word(file, "add_argument")))
                settings_files_.push_back(file);
        }
    }
}

std::vector<std::string> WordIndex::files_with(const std::string& word) const {
    std::vector<std::string> files;
    const std::uint32_t wanted = short_digest(word);
    for (const auto& [file, digests] : words_) {
        if (std::ranges::binary_search(digests, wanted)) files.push_back(file);
    }
    return files;
}

bool WordIndex::has_word(const std::string& file, const std::string& word) const {
    return std::ranges::binary_search(words_.at(file), short_digest(word));
}

std::optional<Place> WordIndex::first_line(const std::string& word, const std::function<bool(std::string_view)>& fits,
                                           std::string_view within) const {
    for (const std::string& file : files_with(word)) {
        if (!file.starts_with(within)) continue;
        const std::vector<std::string> lines = split(project_.read(file).bytes, '\n');
        const auto found = std::ranges::find_if(lines, fits);
        if (found != lines.end()) return Place{file, static_cast<int>(found - lines.begin()) + 1};
    }
    return std::nullopt;
}

bool WordIndex::defines(const std::string& file, const std::string& name) const {
    return has_word(file, "class " + name);
}

Module WordIndex::module_of(const std::string& file) const {
    if (!is_source_file(file)) {
        Module script = find_module(project_, {.file = "script.py"});
        script.file = file;
        return script;
    }
    const auto names = std::make_shared<NamePool>();
    return find_module(project_,
                       outline_source(file, project_.read(file).bytes, names).value_or(Outline{.file = file}));
}

}  // namespace mlassay

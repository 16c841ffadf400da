#include "io/json_writer.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <format>
#include <nlohmann/json.hpp>

namespace ecotone {

JsonWriter& JsonWriter::write_key(std::string_view name) {
    write_value(name);
    text_ += ": ";
    is_after_key_ = true;
    return *this;
}

void JsonWriter::write_value(std::string_view text) {
    write_raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void JsonWriter::write_value(double number) {
    write_raw(format_number(number));
}

void JsonWriter::write_raw(std::string_view json) {
    start_entry();
    text_ += json;
}

std::string JsonWriter::finish() && {
    text_ += '\n';
    if (std::ssize(text_) > limits::max_file_bytes) {
        throw Error(std::format("would be larger than {} GiB", limits::max_file_bytes >> 30));
    }
    return std::move(text_);
}

void JsonWriter::start_entry() {
    if (std::exchange(is_after_key_, false) || scopes_.empty()) {
        return;
    }
    Scope& scope = scopes_.back();
    if (std::exchange(scope.has_entries, true)) {
        text_ += scope.line_mode == multiline ? "," : ", ";
    }
    if (scope.line_mode == multiline) {
        text_.append(1, '\n').append(scopes_.size(), '\t');
    }
}

void JsonWriter::open_scope(char bracket, LineMode line_mode) {
    if (scopes_.size() == limits::max_nesting_depth) {
        throw Error("has groups or properties nested too deep to be read back");
    }
    start_entry();
    text_ += bracket;
    scopes_.push_back(
        {!scopes_.empty() && scopes_.back().line_mode == single_line ? single_line : line_mode});
}

void JsonWriter::close_scope(char bracket) {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.line_mode == multiline && scope.has_entries) {
        text_.append(1, '\n').append(scopes_.size(), '\t');
    }
    text_ += bracket;
}

} // namespace ecotone

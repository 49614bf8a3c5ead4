#include "core/classad/unparse.h"

#include "core/classad/ad.h"
#include "core/classad/lexer.h"
#include "core/classad/node.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>
#include <span>

namespace quotalab::classad {
namespace {

std::string realText(double number, Spelling spelling) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "real(\"NaN\")" : number > 0 ? "real(\"INF\")" : "real(\"-INF\")";
    }
    if (number == 0) {
        return std::signbit(number) ? "-0.0" : "0.0";
    }
    if (spelling == Spelling::Function) {
        return QByteArray::number(number, 'E', 15).toStdString();
    }
    const std::string text = upperCase(numberText(number));
    return text.find_first_of(".E") == std::string::npos ? text + ".0" : text;
}

class Unparser {
public:
    explicit Unparser(Spelling spelling) : m_spelling(spelling) {}

    std::string take() { return std::move(m_text); }

    void write(const Value& value) {
        switch (value.type()) {
        case Value::Type::Undefined:
            return write("undefined");
        case Value::Type::Error:
            return write("error");
        case Value::Type::Boolean:
            return write(value.isTrue() ? "true" : "false");
        case Value::Type::Integer:
            return write(std::to_string(*value.asInteger()));
        case Value::Type::Real:
            return write(realText(*value.number(), m_spelling));
        case Value::Type::String:
            return writeQuoted(*value.asString(), '"');
        case Value::Type::List:
            return write(*value.asList());
        case Value::Type::Ad:
            return write(*value.asRecord());
        }
    }

    void write(const Node& node) {
        const std::vector<Node>& children = node.children;
        switch (node.kind) {
        case Node::Kind::Literal:
            return write(*node.literal());
        case Node::Kind::Attribute:
            return write(node.name());
        case Node::Kind::RootAttribute:
            return writeAll(".", node.name());
        case Node::Kind::Select:
            // After a number, the dot would read as a decimal point.
            return writeAll(children[0], children[0].literal() ? " ." : ".", node.name());
        case Node::Kind::Subscript:
            return writeAll(children[0], "[", children[1], "]");
        case Node::Kind::Parentheses:
            return writeAll("(", children[0], ")");
        case Node::Kind::Unary:
            return writeAll(" ", syntaxOf(node.unary).symbol, children[0]);
        case Node::Kind::Chain:
            write(children[0]);
            for (const Node& operand : std::span(children).subspan(1)) {
                writeAll(" ", symbolOf(operand.joiner), " ", operand);
            }
            return;
        case Node::Kind::Conditional:
            return writeAll(children[0], " ? ", children[1], " : ", children[2]);
        case Node::Kind::Fallback:
            return writeAll(children[0], " ?: ", children[1]);
        case Node::Kind::LooseFallback:
            return writeAll(children[0], m_spelling == Spelling::Function ? " ?: " : " ? : ", children[1]);
        case Node::Kind::Call:
            return writeAll(node.callee().name, "(", children, ")");
        case Node::Kind::List:
            return writeAll("{ ", *node.items(), " }");
        case Node::Kind::Record:
            return write(*node.ad());
        }
    }

private:
    template <typename... Parts>
    void writeAll(const Parts&... parts) {
        (write(parts), ...);
    }

    void write(std::string_view text) { m_text += text; }

    template <typename T>
    void write(const std::vector<T>& items) {
        for (const T& item : items) {
            writeAll(&item == items.data() ? "" : ",", item);
        }
    }

    void write(const Name& name) {
        if (needsQuotes(name.spelling())) {
            writeQuoted(name.spelling(), '\'');
        } else {
            write(name.spelling());
        }
    }

    void write(const List& list) {
        if (list.written && m_spelling == Spelling::Function) {
            writeAll("{ ", *list.written, " }");
        } else {
            writeAll("{ ", list.items, " }");
        }
    }

    void write(const Record& record) {
        if (record.ad) {
            write(*record.ad);
        } else {
            write(record.inTarget ? "TARGET" : "MY");
        }
    }

    /// In HTCondor's order: shorter names first.
    void write(const Ad& ad) {
        std::vector<Ad::Entry> entries = ad.entries();
        std::sort(entries.begin(), entries.end(), [](const Ad::Entry& left, const Ad::Entry& right) {
            const std::string& first = left->name.spelling();
            const std::string& second = right->name.spelling();
            return first.size() != second.size() ? first.size() < second.size()
                                                 : compareIgnoringCase(first, second) < 0;
        });
        write("[ ");
        for (const Ad::Entry& entry : entries) {
            writeAll(entry == entries.front() ? "" : "; ", entry->name, " = ", entry->expression.root());
        }
        write(" ]");
    }

    std::string_view symbolOf(Operator op) const {
        if (m_spelling == Spelling::Function && (op == Operator::Is || op == Operator::Isnt)) {
            return op == Operator::Is ? "is" : "isnt";
        }
        return syntaxOf(op).symbol;
    }

    bool needsEscape(unsigned char code) const {
        if (m_spelling == Spelling::Long) {
            return code == '\n' || code == '\r';
        }
        return code < ' ' || code == 0x7f || (code > 0x7f && m_spelling == Spelling::Function);
    }

    void writeQuoted(std::string_view text, char quote) {
        m_text += quote;
        for (const char letter : text) {
            const auto code = static_cast<unsigned char>(letter);
            if (letter == quote || (letter == '\\' && m_spelling != Spelling::Long)) {
                m_text += {'\\', letter};
            } else if (!needsEscape(code)) {
                m_text += letter;
            } else if (letter >= '\a' && letter <= '\r') {
                m_text += {'\\', "abtnvfr"[letter - '\a']};
            } else {
                writeAll("\\", QByteArray::number(code, 8).rightJustified(3, '0').toStdString());
            }
        }
        m_text += quote;
    }

    Spelling m_spelling;
    std::string m_text;
};

} // namespace

std::string unparse(const Node& node, Spelling spelling) {
    Unparser unparser(spelling);
    unparser.write(node);
    return unparser.take();
}

std::string unparse(const Value& value, Spelling spelling) {
    Unparser unparser(spelling);
    unparser.write(value);
    return unparser.take();
}

} // namespace quotalab::classad

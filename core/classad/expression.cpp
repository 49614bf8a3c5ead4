#include "core/classad/expression.h"

#include "core/classad/node.h"
#include "core/classad/unparse.h"

namespace quotalab::classad {

Expression::Expression() : Expression(Value()) {}

Expression::Expression(Value literal) : Expression(Node{.content = std::move(literal)}) {}

Expression::Expression(Node root) : m_root(std::make_shared<const Node>(std::move(root))) {}

std::string Expression::text() const {
    return unparse(*m_root, Spelling::Exact);
}

Expression Expression::part(const Node& node) const {
    Expression part = *this;
    part.m_root = {m_root, &node};
    return part;
}

const Value* Expression::literal() const {
    return m_root->literal();
}

Keyword keywordOf(const Name& name) {
    switch (name.hash()) {
    case Name::hashOf("my"):
    case Name::hashOf("self"):
        return Keyword::My;
    case Name::hashOf("target"):
    case Name::hashOf("other"):
        return Keyword::Target;
    case Name::hashOf("parent"):
        return Keyword::Parent;
    case Name::hashOf("root"):
    case Name::hashOf("toplevel"):
        return Keyword::Root;
    case Name::hashOf("currenttime"):
        return Keyword::CurrentTime;
    default:
        return Keyword::None;
    }
}

} // namespace quotalab::classad

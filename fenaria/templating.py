"""Jinja, without the work that its compiled templates would repeat for each value and call."""

from typing import Any

import jinja2
from jinja2.compiler import CodeGenerator, Frame

from campaigns.core.wording import in_one_language


class DirectCode(CodeGenerator):
    def _output_child_pre(self, node: jinja2.nodes.Expr, frame: Frame, finalize: Any) -> None:
        """`finalize` escapes, so no `Markup` is made only to be joined to the next."""
        self.write("environment.finalize(")

    def _output_child_post(self, node: jinja2.nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")

    def visit_Call(
        self, node: jinja2.nodes.Call, frame: Frame, forward_caller: bool = False
    ) -> None:
        """A plain call. No function can therefore ask to be passed the context."""
        self.visit(node.node, frame)
        self.write("(*()")  # `signature` writes a comma before each argument
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Page(jinja2.Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        with in_one_language():
            return super().render(*args, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class = DirectCode
    template_class = Page

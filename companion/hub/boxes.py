"""The hub's side of its traffic with the boxes."""

from collections.abc import Callable

from companion.base.errors import ReportTrouble, Trouble
from companion.league.service import LeagueService
from companion.system.host import monotonic

from . import messages
from .broker.client import BrokerClient, BrokerLogin
from .inbox import Inbox
from .messages import Presence
from .orders import OrderSender

NO_BROKER = Trouble(
    "NO MQTT", "The broker cannot be reached. The tables play on, and will catch up."
)
REFUSED = Trouble("NO MQTT", "The broker refuses the hub's login. See the manual on --broker.")


class BoxLink:
    def __init__(
        self,
        login: BrokerLogin,
        league: LeagueService,
        inbox: Inbox,
        is_a_box: Callable[[str], bool],
        on_news: Callable[[bool], None],
        report: ReportTrouble,
    ) -> None:
        """`on_news` is told whether the news calls for a new plan."""
        self._inbox, self._is_a_box, self._on_news, self._report = inbox, is_a_box, on_news, report
        topics = (f"{messages.FROM_TABLES}/+/+",)
        self.client = BrokerClient(
            login, messages.HUB_STATUS_TOPIC, topics, self._hear, self._connection_changed
        )
        self.orders = OrderSender(self.client, league)

    def _connection_changed(self) -> None:
        self._inbox.lose_touch()
        self.orders.forget()
        trouble = REFUSED if self.client.is_refused else NO_BROKER
        self._report("broker", None if self.client.is_connected else trouble)
        self._on_news(True)

    def _hear(self, topic: str, payload: bytes) -> None:
        (*_, table_id, subject), inbox = topic.split("/"), self._inbox
        if not self._is_a_box(table_id):
            return
        before = inbox[table_id]
        inbox.hear(table_id, subject, payload, monotonic())
        after = inbox[table_id]
        if inbox.needs_roll_call:  # each table answers this with its own presence
            inbox.needs_roll_call = False
            self.client.say_online()
        is_greeting = subject == messages.TABLE_TOPICS[Presence]
        if is_greeting:
            self.orders.forget(table_id)  # in case it has missed them
        if is_greeting or inbox.has_work or after is not before:
            self._on_news(is_greeting or inbox.has_work or after.changes_the_plan(before))

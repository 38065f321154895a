<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="105_2ecb.xml" doc_id="DOC105_2ecb">
<token t_id="1" sentence="0" number="0">Eastmere</token>
<token t_id="2" sentence="0" number="1">United</token>
<token t_id="3" sentence="0" number="2">lost</token>
<token t_id="4" sentence="0" number="3">the</token>
<token t_id="5" sentence="0" number="4">Coastal</token>
<token t_id="6" sentence="0" number="5">Cup</token>
<token t_id="7" sentence="0" number="6">final</token>
<token t_id="8" sentence="0" number="7">to</token>
<token t_id="9" sentence="0" number="8">Harwick</token>
<token t_id="10" sentence="0" number="9">Rovers</token>
<token t_id="11" sentence="0" number="10">at</token>
<token t_id="12" sentence="0" number="11">Gullstone</token>
<token t_id="13" sentence="0" number="12">Stadium</token>
<token t_id="14" sentence="0" number="13">on</token>
<token t_id="15" sentence="0" number="14">Sunday</token>
<token t_id="16" sentence="0" number="15">.</token>
<token t_id="17" sentence="1" number="0">Their</token>
<token t_id="18" sentence="1" number="1">penalty</token>
<token t_id="19" sentence="1" number="2">in</token>
<token t_id="20" sentence="1" number="3">the</token>
<token t_id="21" sentence="1" number="4">last</token>
<token t_id="22" sentence="1" number="5">minute</token>
<token t_id="23" sentence="1" number="6">was</token>
<token t_id="24" sentence="1" number="7">saved</token>
<token t_id="25" sentence="1" number="8">by</token>
<token t_id="26" sentence="1" number="9">the</token>
<token t_id="27" sentence="1" number="10">Harwick</token>
<token t_id="28" sentence="1" number="11">goalkeeper</token>
<token t_id="29" sentence="1" number="12">.</token>
<token t_id="30" sentence="2" number="0">Fans</token>
<token t_id="31" sentence="2" number="1">in</token>
<token t_id="32" sentence="2" number="2">Harwick</token>
<token t_id="33" sentence="2" number="3">celebrated</token>
<token t_id="34" sentence="2" number="4">the</token>
<token t_id="35" sentence="2" number="5">victory</token>
<token t_id="36" sentence="2" number="6">all</token>
<token t_id="37" sentence="2" number="7">night</token>
<token t_id="38" sentence="2" number="8">.</token>
<Markables>
<HUMAN_PART_ORG m_id="1">
  <token_anchor t_id="1"/>
  <token_anchor t_id="2"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="3"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="3">
  <token_anchor t_id="7"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="4">
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
</HUMAN_PART_ORG>
<LOC_FAC m_id="5">
  <token_anchor t_id="11"/>
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</LOC_FAC>
<TIME_DATE m_id="6">
  <token_anchor t_id="14"/>
  <token_anchor t_id="15"/>
</TIME_DATE>
<ACTION_OCCURRENCE m_id="7">
  <token_anchor t_id="18"/>
</ACTION_OCCURRENCE>
<TIME_OF_THE_DAY m_id="8">
  <token_anchor t_id="19"/>
  <token_anchor t_id="20"/>
  <token_anchor t_id="21"/>
  <token_anchor t_id="22"/>
</TIME_OF_THE_DAY>
<ACTION_OCCURRENCE m_id="9">
  <token_anchor t_id="24"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="10">
  <token_anchor t_id="28"/>
</HUMAN_PART_PER>
<HUMAN_PART_PER m_id="11">
  <token_anchor t_id="30"/>
</HUMAN_PART_PER>
<LOC_GEO m_id="12">
  <token_anchor t_id="31"/>
  <token_anchor t_id="32"/>
</LOC_GEO>
<ACTION_OCCURRENCE m_id="13">
  <token_anchor t_id="33"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="14">
  <token_anchor t_id="35"/>
</ACTION_OCCURRENCE>
<TIME_DURATION m_id="15">
  <token_anchor t_id="36"/>
  <token_anchor t_id="37"/>
</TIME_DURATION>
<HUMAN_PART_ORG m_id="16" RELATED_TO="" TAG_DESCRIPTOR="harwick_loser" instance_id="HUM1052060933195"/>
<ACTION_OCCURRENCE m_id="17" RELATED_TO="" TAG_DESCRIPTOR="harwick_win" instance_id="ACT1054292673588"/>
<ACTION_OCCURRENCE m_id="18" RELATED_TO="" TAG_DESCRIPTOR="harwick_final" instance_id="ACT1052677135218"/>
<HUMAN_PART_ORG m_id="19" RELATED_TO="" TAG_DESCRIPTOR="harwick_winner" instance_id="HUM1053230225168"/>
<LOC_FAC m_id="20" RELATED_TO="" TAG_DESCRIPTOR="harwick_stadium" instance_id="LOC1050482821663"/>
<TIME_DATE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="harwick_day" instance_id="TIM1052864124626"/>
<ACTION_OCCURRENCE m_id="22" RELATED_TO="" TAG_DESCRIPTOR="harwick_penalty" instance_id="ACT1051428278664"/>
<TIME_OF_THE_DAY m_id="23" RELATED_TO="" TAG_DESCRIPTOR="harwick_minute" instance_id="TIM1052730334379"/>
<ACTION_OCCURRENCE m_id="24" RELATED_TO="" TAG_DESCRIPTOR="harwick_save" instance_id="ACT1053455782233"/>
<HUMAN_PART_PER m_id="25" RELATED_TO="" TAG_DESCRIPTOR="harwick_keeper" instance_id="HUM1052966713738"/>
<HUMAN_PART_PER m_id="26" RELATED_TO="" TAG_DESCRIPTOR="harwick_fans" instance_id="HUM1053706947580"/>
<LOC_GEO m_id="27" RELATED_TO="" TAG_DESCRIPTOR="harwick_town" instance_id="LOC1053564892195"/>
<ACTION_OCCURRENCE m_id="28" RELATED_TO="" TAG_DESCRIPTOR="harwick_celebration" instance_id="ACT1052804598949"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1052060933195">
  <source m_id="1"/>
  <target m_id="16"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1054292673588">
  <source m_id="2"/>
  <source m_id="14"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="ACT1052677135218">
  <source m_id="3"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="HUM1053230225168">
  <source m_id="4"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="LOC1050482821663">
  <source m_id="5"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="TIM1052864124626">
  <source m_id="6"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="ACT1051428278664">
  <source m_id="7"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="TIM1052730334379">
  <source m_id="8"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="ACT1053455782233">
  <source m_id="9"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="HUM1052966713738">
  <source m_id="10"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="HUM1053706947580">
  <source m_id="11"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="LOC1053564892195">
  <source m_id="12"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="13" note="ACT1052804598949">
  <source m_id="13"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
</Relations>
</Document>

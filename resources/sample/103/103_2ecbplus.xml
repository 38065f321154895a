<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="103_2ecbplus.xml" doc_id="DOC103_2ecbplus">
<token t_id="1" sentence="0" number="0">The</token>
<token t_id="2" sentence="0" number="1">Oakhollow</token>
<token t_id="3" sentence="0" number="2">Creamery</token>
<token t_id="4" sentence="0" number="3">was</token>
<token t_id="5" sentence="0" number="4">sold</token>
<token t_id="6" sentence="0" number="5">to</token>
<token t_id="7" sentence="0" number="6">Fennick</token>
<token t_id="8" sentence="0" number="7">Dairies</token>
<token t_id="9" sentence="0" number="8">on</token>
<token t_id="10" sentence="0" number="9">Thursday</token>
<token t_id="11" sentence="0" number="10">.</token>
<token t_id="12" sentence="1" number="0">The</token>
<token t_id="13" sentence="1" number="1">two</token>
<token t_id="14" sentence="1" number="2">cheese</token>
<token t_id="15" sentence="1" number="3">makers</token>
<token t_id="16" sentence="1" number="4">had</token>
<token t_id="17" sentence="1" number="5">feuded</token>
<token t_id="18" sentence="1" number="6">for</token>
<token t_id="19" sentence="1" number="7">twenty</token>
<token t_id="20" sentence="1" number="8">years</token>
<token t_id="21" sentence="1" number="9">before</token>
<token t_id="22" sentence="1" number="10">the</token>
<token t_id="23" sentence="1" number="11">acquisition</token>
<token t_id="24" sentence="1" number="12">.</token>
<token t_id="25" sentence="2" number="0">Fennick</token>
<token t_id="26" sentence="2" number="1">pledged</token>
<token t_id="27" sentence="2" number="2">to</token>
<token t_id="28" sentence="2" number="3">keep</token>
<token t_id="29" sentence="2" number="4">the</token>
<token t_id="30" sentence="2" number="5">two</token>
<token t_id="31" sentence="2" number="6">hundred</token>
<token t_id="32" sentence="2" number="7">workers</token>
<token t_id="33" sentence="2" number="8">in</token>
<token t_id="34" sentence="2" number="9">Oakhollow</token>
<token t_id="35" sentence="2" number="10">,</token>
<token t_id="36" sentence="2" number="11">and</token>
<token t_id="37" sentence="2" number="12">the</token>
<token t_id="38" sentence="2" number="13">union</token>
<token t_id="39" sentence="2" number="14">welcomed</token>
<token t_id="40" sentence="2" number="15">the</token>
<token t_id="41" sentence="2" number="16">news</token>
<token t_id="42" sentence="2" number="17">.</token>
<Markables>
<HUMAN_PART_ORG m_id="1">
  <token_anchor t_id="2"/>
  <token_anchor t_id="3"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="2">
  <token_anchor t_id="5"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="3">
  <token_anchor t_id="7"/>
  <token_anchor t_id="8"/>
</HUMAN_PART_ORG>
<TIME_DATE m_id="4">
  <token_anchor t_id="9"/>
  <token_anchor t_id="10"/>
</TIME_DATE>
<HUMAN_PART_ORG m_id="5">
  <token_anchor t_id="14"/>
  <token_anchor t_id="15"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="6">
  <token_anchor t_id="17"/>
</ACTION_OCCURRENCE>
<TIME_DURATION m_id="7">
  <token_anchor t_id="18"/>
  <token_anchor t_id="19"/>
  <token_anchor t_id="20"/>
</TIME_DURATION>
<ACTION_OCCURRENCE m_id="8">
  <token_anchor t_id="23"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="9">
  <token_anchor t_id="25"/>
</HUMAN_PART_ORG>
<ACTION_REPORTING m_id="10">
  <token_anchor t_id="26"/>
</ACTION_REPORTING>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="28"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="12">
  <token_anchor t_id="32"/>
</HUMAN_PART_PER>
<LOC_GEO m_id="13">
  <token_anchor t_id="33"/>
  <token_anchor t_id="34"/>
</LOC_GEO>
<HUMAN_PART_ORG m_id="14">
  <token_anchor t_id="38"/>
</HUMAN_PART_ORG>
<ACTION_OCCURRENCE m_id="15">
  <token_anchor t_id="39"/>
</ACTION_OCCURRENCE>
<HUMAN_PART_ORG m_id="16" RELATED_TO="" TAG_DESCRIPTOR="fennick_target" instance_id="HUM1030212326147"/>
<ACTION_OCCURRENCE m_id="17" RELATED_TO="" TAG_DESCRIPTOR="fennick_purchase" instance_id="ACT1031096096943"/>
<HUMAN_PART_ORG m_id="18" RELATED_TO="" TAG_DESCRIPTOR="fennick_buyer" instance_id="HUM1032479743447"/>
<TIME_DATE m_id="19" RELATED_TO="" TAG_DESCRIPTOR="fennick_day" instance_id="TIM1030817925652"/>
<HUMAN_PART_ORG m_id="20" RELATED_TO="" TAG_DESCRIPTOR="fennick_both" instance_id="HUM1030299507343"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="fennick_feud" instance_id="ACT1032206364004"/>
<ACTION_REPORTING m_id="22" RELATED_TO="" TAG_DESCRIPTOR="fennick_promise" instance_id="ACT1033057911013"/>
<ACTION_OCCURRENCE m_id="23" RELATED_TO="" TAG_DESCRIPTOR="fennick_keeping" instance_id="ACT1030888103969"/>
<HUMAN_PART_PER m_id="24" RELATED_TO="" TAG_DESCRIPTOR="fennick_workers" instance_id="HUM1032506447541"/>
<LOC_GEO m_id="25" RELATED_TO="" TAG_DESCRIPTOR="fennick_town" instance_id="LOC1032800148538"/>
<HUMAN_PART_ORG m_id="26" RELATED_TO="" TAG_DESCRIPTOR="fennick_union" instance_id="HUM1030886926702"/>
<ACTION_OCCURRENCE m_id="27" RELATED_TO="" TAG_DESCRIPTOR="fennick_welcome" instance_id="ACT1030444810950"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="HUM1030212326147">
  <source m_id="1"/>
  <target m_id="16"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1031096096943">
  <source m_id="2"/>
  <source m_id="8"/>
  <target m_id="17"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="HUM1032479743447">
  <source m_id="3"/>
  <source m_id="9"/>
  <target m_id="18"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="TIM1030817925652">
  <source m_id="4"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="HUM1030299507343">
  <source m_id="5"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="ACT1032206364004">
  <source m_id="6"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="ACT1033057911013">
  <source m_id="10"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1030888103969">
  <source m_id="11"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="HUM1032506447541">
  <source m_id="12"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="LOC1032800148538">
  <source m_id="13"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="HUM1030886926702">
  <source m_id="14"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="ACT1030444810950">
  <source m_id="15"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
